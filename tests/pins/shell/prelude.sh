# Read before each command of a transcript.
set -o pipefail

hideseek() { "$BINARY" "$@"; }

# Usage: ask EDGES PAIRS [FLAG]...
# Generates the table of a graph file, and prints its distances. Both texts are formats for printf.
ask() {
    printf "$1" | hideseek generate --edges - "${@:3}" --output asked.hst &&
        printf "$2" | hideseek query --table asked.hst
}
