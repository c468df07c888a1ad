bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
bashcompletion_DATA = packaging/eigenpnm
zshcompletion_DATA = packaging/_eigenpnm
CLEANFILES += $(bashcompletion_DATA) $(zshcompletion_DATA)

filter_names = $$(echo $(bin_PROGRAMS) | sed 's,filters/,,g')
name_the_filters = $(MKDIR_P) packaging && sed "s/@"'FILTERS'"@/$(filter_names)/"

packaging/eigenpnm: packaging/completion/eigenpnm.bash Makefile
	$(AM_V_GEN)$(name_the_filters) $(srcdir)/packaging/completion/eigenpnm.bash >$@

packaging/_eigenpnm: packaging/completion/eigenpnm.zsh Makefile
	$(AM_V_GEN)$(name_the_filters) $(srcdir)/packaging/completion/eigenpnm.zsh >$@

# bash-completion looks for a file of the command's name.
install-data-hook:
	cd '$(DESTDIR)$(bashcompletiondir)' && \
	for name in $(filter_names); do rm -f $$name && $(LN_S) eigenpnm $$name || exit; done

uninstall-hook:
	for name in $(filter_names); do rm -f '$(DESTDIR)$(bashcompletiondir)'/$$name; done

# Built from the tarball, so the package holds what a release does.
deb: dist-gzip
	rm -rf deb-work
	mkdir deb-work
	tar -xzf $(distdir).tar.gz -C deb-work
	cp -R deb-work/$(distdir)/packaging/debian deb-work/$(distdir)/
	cd deb-work/$(distdir) && { \
	  printf '%s (%s) stable; urgency=medium\n\n  * See NEWS.\n\n -- ' $(PACKAGE) $(VERSION); \
	  printf '%s  %s\n' "$$(sed -n 's/^Maintainer: //p' debian/control)" "$$(date -R -r NEWS)"; \
	} >debian/changelog && env -u MAKEFLAGS -u MAKELEVEL dpkg-buildpackage --build=binary --no-sign
	mv deb-work/$(PACKAGE)_*.deb .
	rm -rf deb-work
	@echo "The package is $$(ls "$$PWD"/$(PACKAGE)_$(VERSION)_*.deb)"

clean-local:
	rm -rf deb-work $(PACKAGE)_*.deb

.PHONY: deb

EXTRA_DIST += packaging/completion packaging/debian
