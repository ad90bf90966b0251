#!/usr/bin/env bash
# Builds the real kube-apiserver and kubectl of a release from its Go modules. tests/conformance/conform calls this on first use.
#
# Usage: build.sh VERSION FOLDER PACKAGED
# VERSION is such as 1.37.2. PACKAGED is the folder of an installed release, whose etcd and controller manager are linked in.
set -euo pipefail

version=$1
packaged=$(realpath "$3")
mkdir -p "$2"
folder=$(realpath "$2")
IFS=. read -r major minor patch <<<"$version"

module=$(mktemp -d)
trap 'rm -rf "$module"' EXIT
cp -r "$(dirname "$0")"/{kube-apiserver,kubectl} "$module"
cd "$module"

# Kubernetes pins every dependency itself, but finds its own libraries in a folder that its module lacks.
go mod init releases
go mod edit -require "k8s.io/kubernetes@v$version"
upstream=$(go list -mod=mod -m -f '{{.GoMod}}' "k8s.io/kubernetes@v$version")
for library in $(awk '/=> .\/staging/ { print $1 }' "$upstream"); do
  go mod edit -replace "$library=$library@v0.$minor.$patch"
done

# A release keeps the defaults of the Go that it started with, whichever builds it.
go mod edit -godebug "$(awk '$1 == "godebug" { print $2 }' "$upstream")"

# Errors name a scheme after the first caller outside k8s.io/apimachinery/pkg, a path that the module cache spells otherwise.
go mod download "k8s.io/apimachinery@v0.$minor.$patch"
mkdir k8s.io
cp -R "$(go env GOMODCACHE)/k8s.io/apimachinery@v0.$minor.$patch" k8s.io/apimachinery
chmod -R u+w k8s.io
go mod edit -replace k8s.io/apimachinery=./k8s.io/apimachinery

link_flags="-s -w"
for package in k8s.io/component-base/version k8s.io/client-go/pkg/version; do
  link_flags+=" -X $package.gitVersion=v$version -X $package.gitMajor=$major -X $package.gitMinor=$minor"
done

echo "Building Kubernetes $version, which takes several minutes." >&2
# Without inlining and debug information, the build is quicker.
CGO_ENABLED=0 go build -mod=mod -gcflags='all=-dwarf=false -l' -ldflags="$link_flags" -o "$folder/" ./kube-apiserver ./kubectl
ln -sf "$packaged/etcd" "$packaged/kube-controller-manager" "$folder/"
