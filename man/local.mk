dist_man_MANS = \
	man/pnmunvec.1 \
	man/pnmvec.1
