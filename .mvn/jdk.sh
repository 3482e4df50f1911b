# shellcheck shell=sh
# Shared by the project's scripts, which set $root to the checkout and then source this file.
# It points JAVA_HOME at a JDK 25 and sets $jdk_version, whichever java is the default.

fail() {
    echo "$1" >&2
    exit 1
}

# Reads the JDK's release file, which is far quicker than asking java.
use_if_jdk_25() {
    [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
    while IFS='="' read -r key _ jdk_version _; do
        case $key=$jdk_version in
            JAVA_VERSION=25 | JAVA_VERSION=25.*)
                export JAVA_HOME="$1"
                return 0
                ;;
        esac
    done <"$1/release"
    return 1
}

find_jdk_25() {
    use_if_jdk_25 "${JAVA_HOME:-}" && return
    default_java=$(readlink -f "$(command -v java)" 2>/dev/null) || true
    for jdk in "${default_java%/bin/java}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/* /opt/java/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
        use_if_jdk_25 "$jdk" && return
    done
    return 1
}

# Builds a module and what it needs, without tests or static checks. Leaves standard input and output alone.
build_module() {
    command -v mvn >/dev/null || fail "jdwload needs Maven to build: install it, or put mvn on the PATH."
    log=$(cd "${root:?}" && mvn -B -q -Dquick -Dmaven.test.skip -pl "$1" -am package </dev/null 2>&1) ||
        fail "$log
The build failed; Maven's messages are above."
}

find_jdk_25 || fail "jdwload needs a JDK 25: install one, or point JAVA_HOME at it."
