# Each is a cmocka program, built from the one source file of its name.
check_PROGRAMS = \
	tests/unit/matrix

LDADD += $(CMOCKA_LIBS)

check-local: $(bin_PROGRAMS) $(check_PROGRAMS)
	@$(srcdir)/tests/run '$(abs_builddir)' $(check_PROGRAMS)

EXTRA_DIST += tests/run tests/filters tests/unit/check.h
