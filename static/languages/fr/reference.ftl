# en 804254
reference-language-tag = fr
# en 07f2d6
reference-title = Référence de l’API
# en 1892cc
reference-contents = Sommaire
# en 203934
reference-required = obligatoire
# en 2038ec
reference-default = Valeur par défaut
# en 08d86b
reference-enum = Valeurs possibles
# en 228888
reference-format = Format
# en 281fca
reference-pattern = Motif
# en f00123
reference-minimum = Minimum
# en 5505c5
reference-maximum = Maximum
# en 6ab740
reference-above = Supérieur à
# en 2abbd5
reference-below = Inférieur à
# en b21fa6
reference-multiple = Multiple de
# en 870e2d
reference-min-length = Longueur minimale
# en a82d36
reference-max-length = Longueur maximale
# en 40ad25
reference-min-items = Nombre minimal d’éléments
# en 24effe
reference-max-items = Nombre maximal d’éléments
# en ab67c5
reference-min-entries = Nombre minimal d’entrées
# en 1c6147
reference-max-entries = Nombre maximal d’entrées
# en 461c29
reference-list-type = Type de liste
# en 22c18b
reference-list-keys = Clés de la liste
# en a24432
reference-map-type = Type de map
# en 7814b8
reference-one-of = Respecte une seule variante parmi
# en e44632
reference-any-of = Respecte au moins une variante parmi
# en b28c2f
reference-all-of = Respecte toutes ces contraintes
# en f47d3c
reference-not = Ne doit pas respecter
# en c75a0e
reference-nullable = Peut valoir null
# en 89ac45
reference-preserves = Conserve les champs inconnus
# en 8f77ef
reference-embedded = Est un objet Kubernetes complet
# en bbba78
reference-rule = Règle
# en 7dc0f4
reference-api-version = Version d’API
# en 64012c
reference-kind = Kind
# en 47115c
reference-scope = Portée
# en b209dc
reference-plural = Pluriel
# en 3a24db
reference-short-names = Noms courts
# en b7d426
reference-categories = Catégories
# en c9d06b
reference-subresources = Sous-ressources
# en 8d9df9
reference-columns = Colonnes
# en 09b8be
reference-field-selectors = Sélecteurs de champs
# en 277210
reference-storage = Les objets sont stockés dans cette version
# en 164570
reference-deprecated = Obsolète
