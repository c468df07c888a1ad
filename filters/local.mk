# Each is built from the one source file of its name.
bin_PROGRAMS = \
	filters/pnmunvec \
	filters/pnmvec
