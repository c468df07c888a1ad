# What the experiments share. Each writes only into $O, a folder in the current one.
HERE := $(patsubst %/,%,$(dir $(firstword $(MAKEFILE_LIST))))
SAMPLES := $(HERE)/..
O := $(notdir $(abspath $(HERE)))-results

# A pipeline fails if any of its filters does, and leaves no half-made file.
SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
export LC_NUMERIC := C

SHEET := $(SAMPLES)/sheet
AWK := awk -f $(SAMPLES)/normal.awk

# Filters for matrix text: without comments; with only the names of its columns; $(call first,N) rows.
BARE := sed '/^\#/d'
TABLE := sed '/^\#\#/d'
first = awk '/^\#/ || ++n <= $1'

# $(call levels,N,FILE) is N levels of 255, at the maxval of the first image there.
levels = $$(pamfile -machine <$2 | awk '{ print $1 * $$7 / 255 }')

# $(call settings,A B) names files that change only when those variables do. A rule that depends on
# them runs again after "make A=...".
remember = cmp -s $O/.$1 <<<'$($1)' || cat >$O/.$1 <<<'$($1)'; echo $O/.$1;
settings = $(shell mkdir -p $O; $(foreach name,$1,$(call remember,$(name))))

.PHONY: all clean
all: $O/table.txt
	@sed 's/^# //' $O/table.txt | tr ' ' '\t' | expand -t 16
	@echo Pictures: $O/*.png

clean:
	rm -rf $O
