# Shared by the scripts that build and start Sluice. They set $root to the project's directory.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "sluice: $*" >&2
  exit 1
}

# is_stale FILE [DIRECTORY...]: whether FILE is missing, or older than a source file of Sluice or
# of the other directories. Directories count too, so that removing a source is noticed.
is_stale() {
  local file=$1 module sources=("$root/pom.xml")
  shift
  for module in "$root"/*/ "$root"/runtimes/*/; do
    [[ $module != "$root/bench/" && -f ${module}pom.xml ]] || continue
    sources+=("${module}pom.xml")
    [[ ! -d ${module}src/main ]] || sources+=("${module}src/main")
  done
  [[ ! -f $file || -n $(find "${sources[@]}" "$@" -newer "$file" -print -quit) ]]
}

# build FILE [MAVEN OPTION...]: makes FILE, showing Maven's output only if that fails.
build() {
  local file=$1 output
  shift
  command -v mvn >/dev/null || fail "cannot build ${file#"$root"/}: Maven (mvn) is not on the PATH"
  echo "Building ${file#"$root"/} ..." >&2
  if ! output=$(cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -Dassembly.skipAssembly \
    "$@" package 2>&1 </dev/null); then
    echo "$output" >&2
    fail "the build failed; it needs JDK 25 and Maven 3.10, or later ones"
  fi
  # Maven leaves a file alone if it would come out the same.
  touch -c "$file"
}
