# Add noise to an image, and remove it by a PCA of its overlapping patches. The picture lies in the
# first few components, and the noise is spread over all.
include $(dir $(lastword $(MAKEFILE_LIST)))../common.mk

IMAGE = $(SAMPLES)/chelsea.ppm
# The deviation of the added noise, in levels of 255.
SIGMA = 25
PATCH = 8
STRIDE = 2
RANKS = 2 4 8 12 16 24 32

PATCHES = pnmvec --patch $(PATCH) --stride $(STRIDE) $O/noisy.pnm
RESULTS = $(RANKS:%=$O/rank-%)

all: $(addprefix $O/,denoised.png psnr.png components.png)

$O/noisy.pnm: $(IMAGE) $(HERE)/noise.awk $(call settings,IMAGE SIGMA)
	pnmvec --by row $< | $(AWK) -v sigma=$(call levels,$(SIGMA),$<) -f $(HERE)/noise.awk | pnmunvec >$@

$O/patches.pca: $O/noisy.pnm $(call settings,PATCH STRIDE)
	$(PATCHES) | pnmpca-fit >$@
$O/components.png: $O/patches.pca
	pnmpca-show --components $< | $(call first,12) | pnmunvec | $(SHEET) 6 pc{1..12} >$@

$O/rank-%: $O/patches.pca
	$(PATCHES) | pnmpca-encode -k $* $< | pnmpca-decode $< | pnmunvec >$@

PSNR = pnmdist --metric psnr --digits 4 $(IMAGE)
$O/table.txt: $(RESULTS) $(call settings,RANKS)
	echo '# rank before after' >$@
	for rank in $(RANKS); do \
	    cat $O/noisy.pnm $O/rank-$$rank | $(PSNR) - | $(BARE) | xargs echo $$rank; \
	done >>$@
$O/psnr.png: $O/table.txt
	pnmplot -x rank -y before,after --y-title 'PSNR in dB' -o $@ $<

$O/denoised.png: $O/table.txt
	best=$$($(BARE) $< | sort -g -k 3 | awk 'END { print $$1 }'); \
	cat $(IMAGE) $O/noisy.pnm $O/rank-$$best | $(SHEET) 3 original noisy "$$best components" >$@
