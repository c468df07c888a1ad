# Each is a cmocka program, built from the one source file of its name.
check_PROGRAMS = \
	tests/unit/eigen \
	tests/unit/matrix \
	tests/unit/neighbours \
	tests/unit/order \
	tests/unit/probe \
	tests/unit/product

LDADD += $(CMOCKA_LIBS)

check_LIBRARIES = tests/unit/libemulated.a
tests_unit_libemulated_a_SOURCES = lib/kernel/tile_avx_vnni.c lib/kernel/tile_avx512_vnni.c
tests_unit_libemulated_a_CPPFLAGS = $(AM_CPPFLAGS) -include $(srcdir)/tests/unit/emulate.h
tests_unit_libemulated_a_CFLAGS = -Wno-psabi
tests_unit_product_LDADD = tests/unit/libemulated.a $(LDADD)

check-local: $(bin_PROGRAMS) $(check_PROGRAMS)
	@$(srcdir)/tests/run '$(abs_builddir)' $(check_PROGRAMS)

# tests/bench/README.md says what PYTHON needs. JOBS is a pattern for their titles.
bench: $(bin_PROGRAMS)
	@env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE PATH='$(abs_builddir)/filters':"$$PATH" \
		"$${PYTHON:-python3}" -B $(srcdir)/tests/bench/run.py bench-data '$(JOBS)'

.PHONY: bench
CLEANFILES += tests.log
EXTRA_DIST += tests/run tests/bench tests/filters tests/stored tests/fuzz tests/unit/check.h tests/unit/emulate.h
