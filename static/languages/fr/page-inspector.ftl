# en 44fbe8
inspector = Inspecteur
# en 38e6d5
inspector-more = Plus
# en 8903f8
inspector-more-tabs = Plus d’onglets
# en 658eed
inspector-help = Cet onglet dans le manuel
# en a03378
inspector-search = Rechercher
# en 55fd3f
tab-request = Requête
# en b2c9da
tab-cases = Cas
# en 619c28
tab-review = Revue
# en 2bb9b5
tab-objects = Objets
# en c315cc
tab-upgrade = Mise à niveau
# en 3bbf60
tab-schema = Schéma
# en 7a11bb
tab-markers = Marqueurs
# en b8f490
tab-reference = Référence
# en 8fce5a
tab-access = Accès
# en a618db
tab-audit = Audit
# en d2200c
finding-details = Détails
# en 1c0b36
list-count =
    { $count ->
        [one] { $count } élément
       *[other] { $count } éléments
    }
# en cf5b7e
list-no-match = Aucun résultat.
# en 2948ec
request-tab-client-stopped = kubectl s’est arrêté de lui-même
# en 2e6bb9
request-tab-client-stopped-why = Cette erreur vient de kubectl : ce n’est pas un refus du serveur. kubectl vérifie ses fichiers, ses options et les réponses du serveur.
# en 1bd1f1
request-tab-unknown-kind = kubectl demande au serveur quels kinds il sert : un kind personnalisé reste inconnu tant que sa CRD n’est pas appliquée.
# en a09754
request-tab-client-had-asked = La commande a bien atteint le serveur. Les ‹ et › du diagramme mènent à ses requêtes.
# en 66f385
request-tab-watch-ended = Le serveur a accepté la surveillance, et kubectl a abandonné pendant celle-ci. Cela arrive quand son délai expire, et quand Annuler remet le cluster dans un état antérieur.
# en 830cf9
request-tab-client-succeeded = kubectl a réussi, sans rien modifier
# en d83fe6
request-tab-client-succeeded-why = Le serveur n’avait pas ce que kubectl demandait. kubectl l’avait prévu, comme avec --dry-run=client et --ignore-not-found. Le ‹ du diagramme mène à la requête.
# en 83abc4
request-tab-client-only = kubectl n’a envoyé aucune requête
# en 4de33f
request-tab-client-only-why = kubectl a répondu seul, à partir de ses options, de ses fichiers ou de son cache. Le cluster est inchangé.
# en ddc66e
request-tab-forgotten = Le moteur ne conserve plus les détails de cette requête
# en e86917
request-tab-empty = Après une requête, cet onglet explique ce que le serveur d’API en a fait, et pourquoi.
# en aceeff
objects-tab-list = Objets
# en 1aa983
objects-tab-which = Objets à afficher
# en c61467
objects-tab-added = Ajoutés au cluster
# en dcc963
objects-tab-all = Tout etcd
# en 6b2c7c
objects-tab-empty = etcd ne contient que ce que tout cluster possède au départ. Appliquez un fichier pour y ajouter des objets.
# en aa2099
access-tab-resource = Ressource
# en 87f5a4
access-tab-namespace = Namespace
# en 669b73
audit-tab-list = Événements
# en 9ddc44
audit-tab-which = Événements à afficher
# en f1f5df
audit-tab-all = Toutes les requêtes
# en ab3b31
audit-tab-kubectl = De kubectl
# en d034ec
audit-tab-writes = Écritures
# en 3be07b
audit-tab-refusals = Refus
# en 5e713c
audit-tab-empty = Aucune requête de ce type n’a encore été faite.
# en 01faea
schema-tab-fields = Champs
# en c01dcd
schema-tab-columns = Colonnes d’affichage
# en 1e4d13
schema-tab-view = Vue
# en 5d0c35
schema-tab-crd = CRD et version
# en 1e0b33
schema-tab-empty = Il n’y a de CRD ni dans les éditeurs ni dans le cluster.
# en 92245c
schema-tab-try-cel = Essayer CEL ici
# en c6c3fe
cel-tab-add = Ajouter comme règle
# en 8044a5
cel-tab-self = YAML, ou vide pour un objet existant
# en 200c3f
cel-tab-old-self = YAML, ou vide pour l’objet stocké
# en 959d9f
cel-tab-whole-object = l’objet entier
# en 6501d9
cel-tab-field = Champ
# en 654564
cel-tab-field-hint = Le champ que désigne self
# en 89542a
cel-tab-no-file = Aucun fichier ne contient cette CRD, ou son YAML est incorrect : la règle ne peut pas être ajoutée.
# en 44d28c
cel-tab-invalid = L’expression ne compile pas : elle ne peut pas devenir une règle.
# en 9fe9de
cel-tab-not-boolean = Une règle doit renvoyer true ou false. Comparez la valeur à quelque chose.
# en eca528
cel-tab-unwritable = La forme du YAML de ce champ ne permet pas d’y ajouter la règle automatiquement.
# en 209f5a
cases-tab-add = Ajouter { $file } comme cas
# en 8cf213
cases-tab-create-passes = Sa création doit réussir
# en fd9ec3
cases-tab-create-fails = Sa création doit échouer
# en 24c7c3
cases-tab-update-passes = La mise à jour vers cet état doit réussir
# en 94f17f
cases-tab-update-fails = La mise à jour vers cet état doit échouer
# en d32e2f
cases-tab-ask = Ce que montre ce cas
# en 1511c7
cases-tab-export = Exporter en scénario
# en 41c710
authoring-no-crd = Ouvrez un fichier contenant une CRD dans l’un des éditeurs.
# en f8b25b
authoring-unreadable = Aucune CRD n’est lisible dans ce fichier. Corrigez d’abord ses problèmes.
# en 121e1d
authoring-line = ligne { $line }
# en 556e61
markers-which = Marqueurs à afficher
# en e84209
markers-at-cursor = Le champ sous le curseur
# en 7adc77
markers-changed = Modifiés depuis l’ouverture du fichier
# en 686cba
markers-whole-file = Tout le fichier
# en d73a02
markers-none-on-line = Aucun marqueur ne correspond à cette ligne. Placez le curseur sur une règle, une borne, une valeur par défaut ou une colonne.
# en 98efd3
markers-place-cursor = Placez le curseur sur un champ, une règle ou une colonne de la CRD.
# en d9a212
markers-unchanged = Rien n’a changé dans la CRD depuis l’ouverture du fichier.
# en f04bb0
markers-copy = Copier
# en 086529
markers-copy-one = Copier { $marker }
# en eeda4a
markers-copy-all = Tout copier
# en 3ec1b2
markers-remove = À retirer
# en 8fd6da
markers-not-shown =
    { $count ->
        [one] { $count } autre commentaire n’est pas affiché, mais sera copié avec le reste.
       *[other] { $count } autres commentaires ne sont pas affichés, mais seront copiés avec le reste.
    }
# en 34b92c
markers-copied = Copié. Collez-le dans le code source Go.
# en 262812
markers-not-copied = Le navigateur a refusé la copie. Sélectionnez le texte dans l’onglet Marqueurs et copiez-le vous-même.
# en ca7f05
reference-download-markdown = Télécharger en Markdown
# en e8623e
reference-download-html = Télécharger en HTML
# en 4c9e43
reference-tab-kind = Le kind
# en b67d5c
reference-tab-required = obligatoire
# en 6318d6
reference-label = { $label } :
# en b47122
review-tab-clean = { $file } respecte toutes les conventions vérifiées.
# en 7fb2b8
review-tab-introduction = Conseils sur { $file }, d’après les conventions d’API de Kubernetes. Aucun n’empêche d’appliquer une CRD.
# en 56d8ce
review-tab-convention = La convention
# en 835d61
review-tab-not-shown = Non affichés : { $count }. Le programme en ligne de commande les liste tous.
# en 9f95d5
review-tab-turn-off = Désactiver cette vérification
# en 644c1a
review-tab-checks = Vérifications actives : { $count } sur { $total }
