nobase_dist_pkgdata_DATA = \
	samples/README.md \
	samples/brick.pgm \
	samples/chelsea.ppm \
	samples/common.mk \
	samples/normal.awk \
	samples/background/Makefile \
	samples/background/frames.awk \
	samples/blobs/Makefile \
	samples/blobs/blobs.awk \
	samples/compress/Makefile \
	samples/denoise/Makefile \
	samples/denoise/noise.awk \
	samples/eigenimages/Makefile \
	samples/eigenimages/data.mk \
	samples/eigenimages/digits.awk \
	samples/unshred/Makefile \
	samples/unshred/cosine.awk

nobase_dist_pkgdata_SCRIPTS = samples/demo samples/sheet

EXTRA_DIST += samples/demo.png
