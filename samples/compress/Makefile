# Compress one image by its truncated SVD, and by a PCA of its columns.
include $(dir $(lastword $(MAKEFILE_LIST)))../common.mk

IMAGE = $(SAMPLES)/chelsea.ppm
RANKS = 1 3 5 10 20 40
COMPONENTS = 10 50

BY_SVD = $(RANKS:%=$O/svd-%)
BY_PCA = $(COMPONENTS:%=$O/pca-%)

all: $(addprefix $O/,ranks.png sigma.png error.png energy.png columns.png)

$O/svd-%: $(IMAGE) $(call settings,IMAGE)
	pnmsvd -k $* $< >$@
$O/ranks.png: $(BY_SVD) $(call settings,RANKS)
	cat $(BY_SVD) | $(SHEET) 3 $(RANKS:%='rank %') >$@

$O/spectrum.txt: $(IMAGE) $(call settings,IMAGE)
	pnmsvd $< >$@
$O/sigma.png $O/error.png: $O/%.png: $O/spectrum.txt
	pnmplot -q -y $* --log -o $@ $<
$O/energy.png: $O/spectrum.txt
	pnmplot -y energy --log-x -o $@ $<

$O/columns.txt: $(IMAGE) $(call settings,IMAGE)
	pnmvec --by column $< >$@
$O/columns.pca: $O/columns.txt
	pnmpca-fit $< >$@
$O/pca-%: $O/columns.pca $O/columns.txt
	pnmpca-encode -k $* $^ | pnmpca-decode $< | pnmunvec >$@
$O/columns.png: $(BY_PCA) $(call settings,COMPONENTS)
	cat $(IMAGE) $(BY_PCA) | $(SHEET) 3 original $(COMPONENTS:%='% components') >$@

RESULTS = $(BY_SVD) $(BY_PCA)
$O/table.txt: $(RESULTS) $(call settings,RANKS COMPONENTS)
	cat $(RESULTS) | pnmdist --metric mse,psnr --digits 5 \
	    --labels <(printf '%s\n' $(notdir $(RESULTS))) $(IMAGE) - | $(TABLE) >$@
