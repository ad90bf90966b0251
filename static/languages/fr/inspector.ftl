# en aaef9c
blocks-server-says = Le serveur répond
# en 14b9b4
blocks-more = Et { $more } de plus.
# en 04b47e
blocks-more-lines =
    { $count ->
        [one] … et { $count } ligne de plus
       *[other] … et { $count } lignes de plus
    }
# en 72f4fc
bench-refused = Le serveur refuserait la CRD de `{ $kind }` : rien ne peut donc être essayé avec elle.
# en ce876f
object-terminating = en suppression · { $version }
# en b5b2be
object-stored-as = `{ $id }`, stocké en `{ $version }` à la révision { $revision }.
# en ec75a2
object-views = Stocké et servi
# en 1b0dfe
object-in-etcd = Dans etcd
# en 4ef377
object-also-served = { $title }, et servi en { $version }
# en 3acb3b
object-served = Servi en { $version }
# en cff9d3
object-unreadable = Il ne peut pas être lu en `{ $version }` : { $message }
# en d82334
object-loses = Lu en `{ $version }`, il n’a pas `{ $fields }`.
# en 3241c0
object-gone = L’objet a disparu
# en 15ae24
object-gone-key = etcd ne contient rien à la clé `{ $id }`.
# en 856a0f
managers-heading = Qui gère chaque champ
# en 911101
managers-table = Gestionnaires de champs
# en 21cb2e
managers-field = Champ
# en 0d47cd
managers-manager = Géré par
# en c57d43
deletion-blocked = Ce qui bloque sa suppression
# en 4d422f
deletion-would-block = Ce qui bloquerait une suppression
# en a0dcc9
deletion-refused = Le serveur refuserait : { $why }
# en 7ce54a
deletion-foreground = Le finalizer `{ $finalizer }` reste jusqu’à la disparition des dépendants qui le bloquent.
# en 6c7427
deletion-cleanup = Le finalizer `{ $finalizer }` reste jusqu’à la disparition de tous les objets de ce kind.
# en da6a3f
deletion-orphan = Le finalizer `{ $finalizer }` reste tant qu’un dépendant désigne ce propriétaire.
# en 5fffbd
deletion-finalizer = Le finalizer `{ $finalizer }` reste jusqu’à ce qu’un contrôleur ou un utilisateur le retire.
# en afde82
deletion-namespace = Un namespace ne disparaît qu’une fois vide.
# en a9b034
deletion-waits =
    { $count ->
        [one] Il attend { $count } objet.
       *[other] Il attend { $count } objets.
    }
# en 7e5471
family-heading = Propriétaires et dépendants
# en e66a20
family-self = cet objet
# en 3ca0cb
family-not-found = introuvable
# en b54018
family-rest = Les autres sont omis.
# en aba2f7
audit-acting = { $time } { $client } en tant que { $acting }
# en 921dbd
audit-gone = Le journal ne contient plus cet événement
# en 89ad5c
columns-no-crd = Il n’y a de CRD ni dans les éditeurs ni dans le cluster.
# en 078c03
columns-not-served = Cette version n’est pas servie : elle n’a donc pas de tableau.
# en 6a98c9
columns-table = Colonnes d’affichage
# en 3d7d4c
columns-origin = origine
# en 3dddb5
columns-bad-path = Le chemin de `{ $name }` est illisible : le tableau s’arrête avant cette colonne.
# en 01335e
columns-empty = `{ $name }` est vide : aucun de ces objets n’a de valeur de type `{ $kind }` à `{ $path }`.
# en a8fd4f
columns-no-objects = Les objets de cette version, tirés des éditeurs et d’etcd, apparaissent ici.
# en 70ef8e
schema-field-gone = Le schéma n’a plus ce champ
# en 31ee63
schema-field-required = obligatoire
# en 2d665d
schema-rule = `{ $source }`. Coût estimé : { $cost }.
# en f7a92a
schema-rule-with-message = `{ $source }`, sinon « { $message } ». Coût estimé : { $cost }.
# en fb20ee
scratchpad-not-yaml = `{ $name }` n’est pas du YAML : { $error }
# en 4a4441
scratchpad-untyped = Ce champ n’a pas de type : aucune règle ne peut y figurer.
# en 6a9774
scratchpad-does-not-compile = L’expression ne compile pas
# en fc4109
scratchpad-no-old-self = Il n’y a pas d’`oldSelf` : une telle règle ne serait pas évaluée. Fournissez-en un ci-dessous, ou stockez l’objet.
# en 67f43d
scratchpad-result = Résultat
# en fd1246
scratchpad-error = L’évaluation se termine par une erreur : { $error }
# en 0aa7d1
scratchpad-type = Type `{ $type_name }`.
# en 0f195b
scratchpad-type-optional = Type `{ $type_name }`, avec `optionalOldSelf: true`.
# en c79ef3
scratchpad-estimate = Coût estimé : { $estimate }.
# en f78803
scratchpad-costs = Coût estimé : { $estimate }, coût réel : { $cost }.
# en b6e3e1
scratchpad-self-from = Origine de `self` : { $origin }
# en a298f7
scratchpad-input-from = { $name } (origine : { $origin })
# en d45fd7
scratchpad-origin-typed = votre saisie
# en aa21bb
scratchpad-origin-sample = un exemple
# en bc7f80
scratchpad-origin-stored = l’objet stocké { $name }
# en e445f5
fix-add-rule = Ajouter comme règle
# en c017de
access-all-namespaces = tous les namespaces
# en b1b46f
access-group = le groupe { $name }
# en 13405f
access-acting = { $acting } (identité actuelle)
# en 616ab4
access-cluster-scoped = Les `{ $resource }` ne sont dans aucun namespace : seuls les ClusterRoleBindings comptent.
# en a2855f
access-more-subjects =
    { $count ->
        [one] Une recherche donne accès à { $count } autre sujet.
       *[other] Une recherche donne accès à { $count } autres sujets.
    }
# en a53658
access-choose = Choisissez une cellule pour voir la règle qui l’autorise, ou ce qui manque.
# en a0ea6d
access-yes = oui
# en ec94be
access-no = non
# en 192791
access-some = certains
# en cec962
access-named-only = Seulement pour les objets qu’une règle nomme.
