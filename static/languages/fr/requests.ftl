# en 88bbcb
step-discovery = découverte
# en 007803
step-answered = réponse
# en 77e1ec
step-patched = modifié
# en da0922
step-converted = vers { $to }
# en b73daf
step-read = lu
# en e2c42d
step-listed =
    { $count ->
        [one] { $count } lu
       *[other] { $count } lus
    }
# en 8db6ed
step-created = créé
# en 16334f
step-updated = mis à jour
# en a021de
step-deleted = supprimé
# en 2635b0
step-unchanged = inchangé
# en 91c117
step-dry-run = simulation
# en 5cfd1b
step-watching = watch ouvert
# en b3186e
step-admin = admin
# en 8b9f64
step-errors =
    { $count ->
        [one] { $count } erreur
       *[other] { $count } erreurs
    }
# en 4819ab
step-decoded = décodé
# en 8ae0b4
step-fields-added =
    { $count ->
        [one] +{ $count } champ
       *[other] +{ $count } champs
    }
# en 6339e5
step-fields-dropped =
    { $count ->
        [one] −{ $count } champ
       *[other] −{ $count } champs
    }
# en 306244
step-fields-changed = +{ $added } −{ $dropped } champs
# en a4a72c
step-no-change = inchangé
# en 0bab06
step-valid = valide
# en 612c1c
step-admitted = admis
# en d937f7
step-not-needed = non requis
# en a33a32
stage-token = Le jeton est celui de { $user }.
# en 2e9e34
stage-admin = L’appelant est kubernetes-admin, du groupe system:masters.
# en 3ddae8
stage-impersonated = L’appelant agit en tant que { $user }, des groupes { $groups }.
# en 07741e
stage-discovery = Le serveur se décrit lui-même ; rien n’est lu dans etcd.
# en 3bfd42
stage-routed-custom = Le chemin mène à { $kind } dans { $api_version }, défini par une CRD.
# en 0268bd
stage-routed-built-in = Le chemin mène à { $kind } dans { $api_version }, défini par le serveur lui-même.
# en b95904
stage-no-resource = Rien ne sert { $resource } en { $version } : sa CRD est-elle établie ?
# en 49fc07
stage-no-version = { $resource } n’est pas servi en { $version }, mais en { $preferred }. Si vous n’avez pas indiqué de version, kubectl a pris celle-ci dans son cache, que `kubectl api-resources` renouvelle.
# en 1bfc16
stage-no-subresource = { $kind } n’a pas de sous-ressource « { $subresource } ».
# en 938cad
stage-add-subresource = Une version d’une CRD l’active avec `subresources.{ $subresource }`.
# en 86aadb
stage-unselectable = `{ $field }` ne figure pas dans les `selectableFields` de cette version. Sans eux, seuls le nom et le namespace peuvent servir de sélecteur.
# en 43384d
stage-reviewed = Le serveur répond à la question et ne stocke rien.
# en 527195
stage-decoded-stored = Ce qui était stocké est de nouveau élagué et complété par les valeurs par défaut, selon le schéma actuel.
# en 899ad8
stage-decoded = Les champs inconnus sont supprimés, les valeurs par défaut ajoutées, et le propriétaire de chaque champ enregistré.
# en e0b76c
stage-strict = Le client a demandé la validation stricte des champs, qui refuse : { $fields }.
# en eb8d72
stage-conflict = Pour reprendre ces champs, ajoutez `--force-conflicts`. Pour les laisser à leur propriétaire, retirez-les du fichier.
# en 113bf6
stage-patch-type = Une ressource personnalisée n’accepte pas de strategic merge patch, que kubectl envoie par défaut. Ajoutez `--type=merge`.
# en ce8088
stage-mutated = Un webhook de mutation a modifié l’objet.
# en 1935ba
stage-not-mutated = Aucun webhook de mutation n’a modifié l’objet.
# en 2c46ce
stage-valid = L’objet respecte son schéma et ses règles.
# en 6a230e
stage-admitted = Aucune politique, aucun webhook ni aucun quota ne s’y est opposé.
# en fb1cd3
stage-not-converted = La requête est dans la version de stockage.
# en 70d2a1
stage-converted = L’objet est converti de { $from } en { $to }.
# en 05cc56
stage-key = La clé dans etcd est { $key }.
# en 572327
stage-keys = Les clés dans etcd commencent par { $prefix }.
# en 89c9b7
stage-unchanged = L’objet n’a pas changé, donc rien n’est écrit.
# en e3e47e
stage-dry-run = Une simulation (dry run) s’arrête avant etcd.
# en dd642e
stage-notified = Les watches et les contrôleurs sont informés de la révision { $revision }.
# en 0bb225
stage-watching = Le watch est ouvert, à partir de la révision { $revision }.
# en e5707b
rbac-privileged = Les membres de system:masters peuvent tout faire ; aucun rôle n’est consulté.
# en 2c670a
rbac-allowed = Autorisé par { $source }, via la règle { $rule }.
# en 695b63
rbac-nearest = La règle la plus proche est { $rule }, de { $source }.
# en 506ccf
rbac-other-namespace = Une règle l’autoriserait, mais { $source } ne vaut que dans son propre namespace.
# en 83c981
rbac-no-rule = Aucun rôle lié à « { $user } » n’a de règle pour { $target }.
# en 33ea54
rbac-lacks-verb = Il lui manque le verbe « { $verb } ».
# en e6cca9
rbac-lacks-group = Il lui manque le groupe d’API « { $group } ».
# en f7cc06
rbac-lacks-resource = Il lui manque la ressource « { $resource } ».
# en d721f6
rbac-lacks-name = Il lui manque le nom de ressource « { $name } ».
# en 83ed52
rbac-lacks-url = Il lui manque l’URL « { $url } ».
# en d9f04c
trigger-retry = nouvel essai
# en 56d2e1
trigger-timer = minuteur
# en 84f27b
request-authentication = L’authentification
# en 561b02
request-authorization = L’autorisation
# en c2f54b
request-routing = Le routage
# en 51f4d9
request-decoding = Le décodage
# en 74302b
request-mutation = L’admission de mutation
# en 83541b
request-validation = La validation
# en 2dd71b
request-admission = L’admission de validation
# en a65a66
request-conversion = La conversion
# en 85ed20
request-storage = Le stockage
# en 4a1acb
request-notification = La notification
# en e2a2f8
request-stage-passed = { $stage } a laissé passer la requête
# en a38145
request-stage-changed = { $stage } a apporté une modification
# en fc1ffa
request-stage-refused = { $stage } a refusé la requête
# en f7ba5f
request-conflict = Un autre gestionnaire de champs possède ce que cet apply modifierait
# en bb2353
request-accepted = Le serveur a accepté la requête : { $outcome }
# en 26294c
request-answered = Le serveur a répondu à la requête
# en beee21
request-other-version = La requête est en { $version }, alors que le serveur préfère { $preferred }. Si vous n’avez pas indiqué de version, kubectl a pris celle-ci dans son cache, que `kubectl api-resources` renouvelle.
# en bb0062
request-status-ignored = `status` est ignoré, car ce kind a une sous-ressource status. Écrivez-le avec `--subresource=status`.
# en 9543cd
request-deletion-held = L’objet est seulement marqué pour suppression. Il reste jusqu’au retrait de ses finalizers : `{ $finalizers }`.
# en 40f478
request-ignored-by-status = `{ $field }` reste inchangé, car la sous-ressource status ne modifie que `status`.
# en 9dc9e7
request-sender = Envoyée par `{ $client }`. Déclencheur : { $trigger }.
# en 8941fc
request-update-diff = L’objet stocké et cette mise à jour
# en 620699
request-create-diff = Ce qui a été envoyé et ce que le serveur en a fait
# en a6bd41
request-exchange = La requête et la réponse HTTP
# en 29b2d9
request-select-stage = Sélectionnez une étape du diagramme pour voir l’objet avant et après celle-ci.
# en 184a14
request-applies-patch = Cette étape applique aussi le patch à l’objet stocké.
# en 68a8b4
request-object-unchanged = L’objet est tel qu’il était avant cette étape.
# en e3b235
request-whole-object = L’objet complet
# en c047c6
request-body-too-large = (Le corps est trop volumineux pour être conservé.)
# en 1ef93a
request-from = De { $client }, en tant que { $user }
# en 02b541
request-response = Réponse
