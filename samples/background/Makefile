# Find what moves before a fixed camera. A few components explain the scene and its lighting; the
# residual is what they leave, and Q, its squared length, ranks the frames.
include $(dir $(lastword $(MAKEFILE_LIST)))../common.mk

# Or your own: files, or one stream, of frames of one size.
FRAMES = $O/frames.pgm
COMPONENTS = 1
# The residual that is drawn as white, in levels of 255.
LIMIT = 100

all: $(addprefix $O/,moving.png q.png)

$O/frames.pgm: $(HERE)/frames.awk
	pamcut 0 0 128 96 $(SAMPLES)/brick.pgm | pnmvec | $(AWK) -v width=128 -f $< | pnmunvec >$@

$O/scene.pca: $(FRAMES) $(call settings,FRAMES COMPONENTS)
	pnmpca-fit -k $(COMPONENTS) $(FRAMES) >$@

$O/q.txt: $O/scene.pca
	{ echo '# frame q t2'; pnmpca-residual --outliers --digits 5 $< $(FRAMES) | $(BARE) | nl -w 1 -s ' '; } >$@
$O/q.png: $O/q.txt
	pnmplot -x frame -y q -o $@ $<
$O/table.txt: $O/q.txt
	{ head -n 1 $<; $(BARE) $< | sort -g -r -k 2 | sed -n 1,10p; } >$@

# The frames of greatest Q in each quarter of the film, over their backgrounds and their residuals.
$O/top.txt: $O/q.txt
	$(BARE) $< | awk -v frames=$$($(BARE) $< | wc -l) '{ print int(4 * ($$1 - 1) / frames), $$0 }' | \
	    sort -k 1,1n -k 3,3gr | awk '!seen[$$1]++ { print $$2 }' >$@
$O/top.pnm: $O/top.txt
	cat $(FRAMES) | pampick -quiet $$(awk '{ print $$1 - 1 }' $<) >$@
$O/top.background: $O/scene.pca $O/top.pnm
	pnmpca-encode $^ | pnmpca-decode $< >$@
$O/top.residual: $O/scene.pca $O/top.pnm $(call settings,LIMIT)
	pnmpca-residual $< $O/top.pnm | pnmunvec --range abs --limit $(call levels,$(LIMIT),$O/top.pnm) >$@
$O/moving.png: $O/top.pnm $O/top.background $O/top.residual
	cat $^ | $(SHEET) 4 $$(sed s/^/frame-/ $O/top.txt) background{,,,} residual{,,,} >$@
