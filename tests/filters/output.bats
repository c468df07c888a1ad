# How output ends, in the library that all filters share.
load common

# Enough images for output to have begun, and then a cut-off one.
broken_stream() {
    for _ in $(seq 10); do cat "$WALL"; done >broken
    head -c 1000 "$WALL" >>broken
}

@test "a failure after output has begun fails the next filter, under plain sh" {
    broken_stream
    for first in pnmvec 'pnmvec --to csv' 'pnmvec --by row --to npy' 'pnmsvd -k 1' 'pnmsvd -k 1 --plain'; do
        run -1 sh -c "$first broken | pnmvec >/dev/null"
        [[ $output == *'broken: image 11: ends 511 rows early'* ]]
    done
    run -1 sh -c 'pnmvec broken | sort | pnmvec >/dev/null'
}

@test "a .npy file that was not finished does not load" {
    broken_stream
    run -1 sh -c 'pnmsvd -k 1 --to npy broken >a.npy'
    [ -s a.npy ]
    refuses a.npy pnmvec a.npy
    run -1 numpy "np.load('a.npy')"
}

@test "the mark cannot pass for the end of a raster" {
    printf 'P5 43 1 255\n\neigenpnm:FAILED:this-output-is-incomplete\n' >marked
    refuses 'the filter that wrote it failed' pnmvec marked
}

# interrupted SIGNAL ARGUMENT...: pnmvec gets the signal once it has read, and written, megabytes.
interrupted() {
    rm -f in && mkfifo in
    env --default-signal pnmvec "${@:2}" <in 3>&- &
    exec 5>in
    for _ in $(seq 16); do cat "$WALL"; done >&5
    kill "-$1" $!
    exec 5>&-
    if wait $!; then return 1; fi
}

@test "a signal leaves the old file, and nothing else" {
    mkdir folder
    echo old >folder/file
    for signal in INT TERM HUP KILL; do
        interrupted $signal -o folder/file
        [ "$(ls -A folder)" = file ]
        [ "$(<folder/file)" = old ]
    done
}

@test "a signal marks a stream as failed" {
    interrupted TERM >stream
    refuses 'the filter that wrote it failed' pnmvec stream
}

@test "-o writes through FIFOs, links and descriptors, and keeps the mode" {
    rows '1 2' >a
    mkfifo pipe
    pnmvec -o pipe a 3>&- &
    is '1 2' <pipe
    echo old >real && chmod 600 real && ln -s real link
    pnmvec -o link a
    [ -L link ]
    [ "$(stat -c %a real)" = 600 ]
    is '1 2' <real
    echo '7 8' >log
    pnmvec -o /dev/stdout a >>log
    pnmvec -o /dev/fd/5 a 5>>log
    is '7 8/1 2/1 2' <log
}

@test "files that belong together appear together" {
    mkdir f.v
    refuses f.v pnmsvd --factors f <(rows '1 2/3 4')
    [ ! -e f.u ]
}

@test "the ending of -o chooses the form" {
    rows '1 2.5' | pnmvec -o a.csv
    is '1,2.5' <a.csv
    rows '1 2.5' | pnmvec -o a.npy
    numpy "assert np.load('a.npy').tolist() == [[1, 2.5]]"
}

@test "binary output to a terminal is refused, with a hint" {
    run -1 script -qec "pnmsvd -k 1 '$WALL'" /dev/null </dev/null
    [[ $output == *--plain* ]]
    run -1 script -qec "pnmvec --to npy '$WALL'" /dev/null </dev/null
    [[ $output == *'-o FILE'* ]]
}

@test "long work shows progress on a terminal, and only there" {
    # A slow source makes the work long, on any machine.
    slow="for i in \$(seq 25); do cat '$WALL'; sleep 0.1; done"
    sh -c "$slow | pnmsvd -k 1 2>errors >/dev/null" 3>&- &
    script -qec "$slow | pnmsvd -k 1 >/dev/null" /dev/null </dev/null | grep -c 'pnmsvd: .* s)'
    wait $!
    [ ! -s errors ]
}

@test "a message cannot drive the terminal" {
    refuses 'a?[31m' pnmvec $'a\e[31m'
}

@test "a model or a key, being text, is not given the name of an array" {
    exits 2 'is text, not .npy' pnmpca-fit -o model.npy "$CAT" "$CAT"
    exits 2 'is text, not .npy' pnmshred --key order.npy "$CAT"
}

@test "an ending that promises another format is not passed over" {
    exits 2 'pnmtopng' pnmshred -o shredded.JPEG "$CAT"
    exits 0 'the output is numbers' pnmsvd -o small.ppm "$CAT"
}

@test "two outputs do not go to one place" {
    refuses 'cannot both go there' pnmshred --key - "$CAT"
    refuses 'cannot both go there' pnmshred --key both -o both "$CAT"
    refuses 'cannot both go there' pnmshred --key ./both -o both "$CAT"
    [ ! -e both ]
}
