#!/bin/sh
# Finder opens a .command file in Terminal.
exec sh "$(dirname -- "$0")/Recamara-Linux.sh"
