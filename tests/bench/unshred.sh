#!/bin/bash
# Usage: unshred.sh FOLDER [SEED]
# Shreds each picture in FOLDER (PNM, PNG or JPEG), restores it by both methods, and writes the
# scores and the seconds of pnmeigenorder: a line for each, then the means and how many are whole.
set -euo pipefail
folder=${1:?usage: unshred.sh FOLDER [SEED]}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
export LC_ALL=C
shopt -s nullglob nocaseglob

for picture in "$folder"/*.{p[bgpna]m,png,jpg,jpeg}; do
    case ${picture,,} in
    *.png) pngtopam -quiet "$picture" ;;
    *.jpg | *.jpeg) jpegtopnm -quiet "$picture" ;;
    *) cat "$picture" ;;
    esac >"$work/original"
    pnmshred --seed "${2:-1}" "$work/original" >"$work/shredded"
    name=${picture##*/}
    for method in auto spectral; do
        start=$EPOCHREALTIME
        pnmeigenorder --method $method "$work/shredded" >"$work/restored"
        end=$EPOCHREALTIME
        echo "${name// /_} $method $start $end $(pnmorderscore "$work/original" "$work/restored" | tail -n 1)"
    done
done | awk '
    NR == 1 { print "# picture method neighbours placed seconds" }
    {
        printf "%s %s %.4f %.4f %.3f\n", $1, $2, $5, $6, $4 - $3
        count[$2]++; neighbours[$2] += $5; whole[$2] += $6 >= 0.98; seconds[$2] += $4 - $3
    }
    function summary(method) {
        printf "# %s: mean neighbours %.4f, %d of %d whole, %.3f seconds a picture\n", method,
            neighbours[method] / count[method], whole[method], count[method],
            seconds[method] / count[method]
    }
    END {
        if (!NR) { print "unshred.sh: the folder has no pictures" >"/dev/stderr"; exit 1 }
        summary("auto"); summary("spectral")
    }'
