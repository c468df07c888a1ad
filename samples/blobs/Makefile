# PCA of images that vary in two known ways: where a blob is, across and down. The codes find both,
# but bend, because a shift is not linear: distance stops growing once two blobs are apart.
include $(dir $(lastword $(MAKEFILE_LIST)))../common.mk

COUNT = 300
SEED = 1
SHIFTS = 16
# Or your own stream of images and, if you know it, a table with a row of x and y for each.
IMAGES = $O/blobs.pgm
TRUTH = $(if $(filter $O/blobs.pgm,$(IMAGES)),$O/truth.txt)

all: $(addprefix $O/,images.png components.png shift.png $(if $(TRUTH),codes-x.png codes-y.png,codes.png))

$O/blobs.pgm $O/truth.txt &: $(HERE)/blobs.awk $(call settings,COUNT SEED)
	$(AWK) -v seed=$(SEED) -v count=$(COUNT) -v truth=$O/truth.txt -f $< | pamtopnm >$O/blobs.pgm

$O/images.png: $(IMAGES) $(call settings,IMAGES)
	cat $(IMAGES) | pampick -quiet {0..9} | $(SHEET) 5 >$@

$O/model.pca: $(IMAGES) $(call settings,IMAGES)
	pnmpca-fit -k 10 $(IMAGES) >$@
$O/components.png: $O/model.pca
	pnmpca-show --components $< | pnmunvec | $(SHEET) 5 pc{1..10} >$@
$O/table.txt: $O/model.pca
	pnmpca-show --spectrum --digits 4 $< | $(TABLE) >$@

$O/codes.txt: $O/model.pca $(TRUTH) $(call settings,TRUTH)
	{ echo '# x y pc1 pc2'; pnmpca-encode -k 2 $< $(IMAGES) | $(BARE) | \
	    paste -d ' ' <(pnmvec $(TRUTH) | $(BARE)) -; } >$@
$O/codes.png: $O/model.pca
	pnmpca-encode $< $(IMAGES) | pnmplot -o $@
$O/codes-%.png: $O/codes.txt
	pnmplot --color $* --title 'Codes by true $*' -o $@ $<

$O/shifted.pgm: $(HERE)/blobs.awk $(call settings,SHIFTS)
	$(AWK) -v shifts=$(SHIFTS) -f $< >$@
$O/shift.txt: $O/shifted.pgm
	{ echo '# shift distance'; pnmdist <(pampick -quiet 0 <$<) $< | $(BARE) | nl -v 0 -w 1 -s ' '; } >$@
$O/shift.png: $O/shift.txt
	pnmplot --x-title 'shift in pixels' -o $@ $<
