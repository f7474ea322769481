#!/usr/bin/env bash
# Prints the path of a Godot 4, which it unpacks on first use. Debian has one only in its testing
# suite, so that package and its libraries go into a folder, and the system's packages stay as they are.
. .ci/lib.sh

home=$TOOLS/godot
if [ ! -x "$home/godot" ]; then
  {
    apt-get update -qq
    archive=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    rm -rf "$home"
    work=$home/download
    mkdir -p "$work"/{lists,debs}/partial
    touch "$work/installed"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive testing main" >"$work/testing.list"
    cat >"$work/apt.conf" <<CONF
Dir::Etc { SourceList "$work/testing.list"; SourceParts "-"; };
Dir::State { Lists "$work/lists"; status "$work/installed"; };
Dir::Cache { Archives "$work/debs"; pkgcache ""; srcpkgcache ""; };
APT { Install-Recommends "false"; Sandbox::User "$(id -un)"; };
CONF
    apt-get -c "$work/apt.conf" -qq update
    apt-get -c "$work/apt.conf" -qq --download-only install godot
    find "$work/debs" -name '*.deb' -exec dpkg-deb --extract {} "$home/files" \;
    rm -rf "$work"

    # The engine needs that suite's C library, so it starts through that suite's loader.
    loader=$(find "$home/files/usr/lib" -type f -name 'ld-linux*' -print -quit)
    libraries=$(dirname "$loader")
    printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
      "$loader" "$libraries:$libraries/pulseaudio" "$home/files/usr/bin/godot" >"$home/godot"
    chmod +x "$home/godot"
  } >&2
fi
echo "$home/godot"
