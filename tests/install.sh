# What the tests need, each installed only if it is missing. Sourced from the top of the checkout.

export PATH="$PWD/.venv/bin:$PWD/tests/js/node_modules/.bin:$PATH:/usr/sbin"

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

need_python() {
  local versions=server/launchers/versions.txt
  cat pyproject.toml $versions | cmp -s - .venv/installed.txt && return
  step "Python packages"
  [ -d .venv ] || python3 -m venv .venv
  # An editable install copies the Foundry module; a link keeps the server on the files being edited.
  local module
  module="$(.venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/recamara_foundry"
  rm -rf "$module"
  .venv/bin/python -m pip install --quiet --constraint $versions --editable '.[test]'
  rm -rf "$module"
  ln -s "$PWD/foundry-module" "$module"
  cat pyproject.toml $versions >.venv/installed.txt
}

need_chromium() {
  command -v chromium >/dev/null && command -v chromium-headless-shell >/dev/null && return
  step "Chromium"
  # Only Debian packages it: Ubuntu's Chromium is a snap.
  if grep -qsx ID=debian /etc/os-release; then
    apt_install chromium chromium-headless-shell
  else
    playwright install --with-deps chromium
  fi
}

need_nginx() {
  command -v nginx >/dev/null && return
  step "nginx"
  if command -v apt-get >/dev/null; then apt_install nginx-light; else brew install nginx; fi
}

conda_install() {
  local folder=$1
  [ -e "$folder/installed" ] && return
  step "${*: -1}, from conda-forge"
  if ! command -v micromamba >/dev/null; then
    echo "This part needs micromamba: https://mamba.readthedocs.io" >&2
    exit 1
  fi
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "${@:2}"
  touch "$folder/installed"
}

need_firefox() {
  if ! command -v firefox-esr >/dev/null; then
    step "Firefox"
    apt_install --no-install-recommends firefox-esr fonts-dejavu-core
  fi
  conda_install "$PWD/.venv/geckodriver" geckodriver
  export PATH="$PWD/.venv/geckodriver/bin:$PATH"
  python -m pip install --quiet 'selenium==4.51.*'
}

need_wine() {
  command -v wine >/dev/null && return
  step "Wine"
  apt_install --no-install-recommends wine wine64
}
