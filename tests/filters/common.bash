# What the tests of the filters share. Each test runs in an empty folder of its own.
bats_require_minimum_version 1.5.0

TOP=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
export TOP CAT=$TOP/samples/chelsea.ppm WALL=$TOP/samples/brick.pgm

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
}

# rows '1 2/3 4' writes a matrix, a row between slashes.
rows() {
    tr / '\n' <<<"$1"
}

# Standard input without its comments, rows joined by slashes.
data() {
    grep -v '^#' | paste -s -d /
}

# is EXPECTED: the data on standard input is exactly this.
is() {
    diff <(data) <(printf '%s\n' "$1")
}

# near EXPECTED [TOLERANCE]: the same, but numbers may differ by the tolerance, which is relative
# above 1.
near() {
    awk -v tolerance="${2:-1e-9}" '
        function abs(x) { return x < 0 ? -x : x }
        { gsub("/", " / ") }
        NR == 1 { count = split($0, expected); next }
        {
            good = NF == count
            for (i = 1; i <= NF && good; i++)
                good = $i "" == expected[i] "" || ($i ~ /^-?[.0-9]/ && expected[i] ~ /^-?[.0-9]/ &&
                    abs($i - expected[i]) <= tolerance * (abs($i) > 1 ? abs($i) : 1))
            if (!good) print "field " i - 1 " is " $(i - 1) ", not " expected[i - 1] ", in " substr($0, 1, 500)
        }
        END { exit !good }' <(printf '%s\n' "$1") <(data)
}

# exits STATUS TEXT COMMAND...: the command ends so, with TEXT in its message.
exits() {
    local expected=$1 text=$2 status=0
    shift 2
    "$@" >refused.out 2>refused.err || status=$?
    cat refused.err
    [ "$status" -eq "$expected" ] && grep -qF -- "$text" refused.err
}

refuses() {
    exits 1 "$@"
}

# noise WIDTH HEIGHT SEED [MAXVAL]: a grey image.
noise() {
    pgmnoise -randomseed "$3" -maxval "${4:-255}" "$1" "$2"
}

# Python with numpy, as a peer: the program is the argument.
numpy() {
    "${PYTHON:-/usr/bin/python3}" -c "import numpy as np
$1"
}

# peak_mib COMMAND...: the most memory that it held.
peak_mib() {
    /usr/bin/time -f %M -o peak "$@" >/dev/null && echo $(($(<peak) / 1024))
}

skip_under_sanitizers() {
    if [ -n "${SANITIZED:-}" ]; then skip 'a sanitizer has memory of its own'; fi
}
