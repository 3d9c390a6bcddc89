# Installs whatever the tests lack, and puts their tools on PATH. Sourced from the top of the checkout.

step() { printf '\n== %s\n' "$*"; }

apt_install() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

npm_install() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed.json" && return
  step "Node packages in $1"
  (cd "$1" && npm ci --ignore-scripts --legacy-peer-deps --no-audit --no-fund)
  cp "$1/package-lock.json" "$1/node_modules/.installed.json"
}

[ -d .venv ] || python3 -m venv .venv
export PATH="$PWD/.venv/bin:$PWD/tests/js/node_modules/.bin:$PATH:/usr/sbin"

if ! cmp -s pyproject.toml .venv/installed.toml; then
  step "Python packages"
  # An editable install copies the Foundry module; a link keeps the tests on the files being edited.
  module="$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/recamara_foundry"
  rm -rf "$module"
  pip install --quiet --editable '.[test]'
  rm -rf "$module"
  ln -s "$PWD/foundry-module" "$module"
  cp pyproject.toml .venv/installed.toml
fi

npm_install tests/js

if ! command -v chromium >/dev/null; then
  step "Chromium"
  # Only Debian packages it under this name: Ubuntu's is a snap.
  if grep -qsx ID=debian /etc/os-release; then apt_install chromium; else playwright install --with-deps chromium; fi
fi

if ! command -v nginx >/dev/null; then
  step "nginx"
  if command -v apt-get >/dev/null; then apt_install nginx-light; else brew install nginx; fi
fi
