# en e92a8e
yaml-invalid-label = YAML non valide
# en 848719
yaml-own-syntax = YAML prend une partie de cette valeur pour sa propre syntaxe.
# en 7faf9a
yaml-misplaced-colon = Un deux-points ne peut pas figurer ici. La ligne est-elle trop indentée, ou la valeur a-t-elle besoin de guillemets ?
# en 8ac9b7
yaml-missing-colon = Sur cette ligne, la clé doit être suivie d’un deux-points et d’une espace.
# en 6f6a52
yaml-missing-colon-label = deux-points manquant
# en b37fab
yaml-missing-space-label = espace manquante après le deux-points
# en 7a6eb5
yaml-missing-space = Sans espace après le deux-points, YAML lit `{ $text }` comme un seul texte, et non comme une clé et sa valeur.
# en 89aaf2
fix-add-space = Ajouter l’espace
# en 72710c
fix-add-colon = Ajouter le deux-points
# en 1ca3ea
yaml-missing-key = Cette ligne n’est pas indentée comme les champs voisins.
# en 704343
yaml-missing-dash = Les éléments d’une liste et les champs d’une map ne peuvent pas avoir la même indentation.
# en 863780
yaml-reserved-character = Une valeur ne peut pas commencer par ce caractère. Mettez-la entre guillemets.
# en 7315a3
yaml-unclosed-quote = Ce guillemet n’est jamais refermé.
# en 9a9eab
yaml-bad-anchor = Une valeur qui commence par `*` ou `&` doit être entre guillemets.
# en bded3f
yaml-unknown-escape = Entre guillemets doubles, la barre oblique inverse introduit un échappement. Utilisez des guillemets simples.
# en 5a0528
fix-quote = Mettre entre guillemets
# en 234eb7
yaml-tag-label = ! introduit un tag
# en 7bdcbe
yaml-tag = En YAML, une valeur qui commence par `!` commence par un tag, qui est supprimé jusqu’à l’espace suivante.
# en 498b8e
yaml-list-label = lu comme une liste
# en 57201a
yaml-list = En YAML, une valeur qui commence par `[` est une liste.
# en 0986ef
yaml-cut-label = valeur tronquée
# en e1012d
yaml-cut = YAML termine cette valeur trop tôt : à un `#`, ou à une virgule entre accolades.
# en 263db7
fix-single-quotes = Utiliser des guillemets simples
# en ef228a
fix-close-quote = Fermer le guillemet
# en d39129
fix-make-list = En faire une liste
# en 0a73b8
yaml-repeated-key = Cette clé réapparaît plus bas. kubectl ne garde que la dernière, sans prévenir.
# en d84786
yaml-repeated-key-label = écrasé plus bas
# en cb233d
yaml-read-as = YAML lit `{ $written }` comme `{ $read }`.
# en 20d973
yaml-read-as-label = lu comme { $read }
# en 75e5b3
yaml-keep-text = Pour garder le texte, mettez-le entre guillemets.
# en b311e9
fix-write = Écrire { $read }
# en 0c37d3
fix-quote-all = Les mettre entre guillemets
# en 9b264f
fix-unquote = Retirer les guillemets
# en 410ce4
pasted-utf16-label = UTF-16 lu comme UTF-8
# en 47fba5
pasted-utf16 = Un caractère sur deux est NUL : le fichier a été enregistré en UTF-16 sans BOM.
# en 4cee8c
fix-remove-nul = Supprimer les caractères NUL
# en 00303e
pasted-numbers-label = numéros de ligne
# en 101ba2
pasted-numbers = Les numéros de ligne ont été copiés avec le texte.
# en 07a48c
fix-remove-numbers = Supprimer les numéros de ligne
# en f30a58
pasted-wrapping-label = ne fait pas partie du YAML
# en 8ea29a
pasted-wrapping = Cette ligne appartient à la page ou à la commande shell qui entourait le manifeste.
# en db663e
fix-remove-wrapping = Supprimer les lignes qui l’entourent
# en 8748a3
pasted-template-label = template Helm
# en 6cdcd6
pasted-template = C’est à Helm de remplir `{ "{" }{ "{" } { "}" }{ "}" }`. Collez la sortie de `helm template`, ou écrivez les valeurs en toutes lettres.
# en 0257f2
pasted-tab-label = tabulation
# en 363936
pasted-tab = YAML s’indente avec des espaces, jamais avec des tabulations.
# en 7f1583
fix-replace-tabs = Remplacer chaque tabulation par deux espaces
# en bb4e6c
pasted-space-label = pas une espace ordinaire
# en 87b1aa
pasted-space = Cela ressemble à une espace ou à un deux-points, mais YAML le lit comme une lettre.
# en c117b4
fix-plain-characters = Tout remplacer par des caractères ordinaires
# en 2c8d8a
pasted-quotes-label = guillemets typographiques
# en b59ed1
pasted-quotes = Les guillemets typographiques ne délimitent rien. Ils font partie de la valeur.
# en 454b68
fix-straighten-quotes = Utiliser des guillemets droits
# en 29814c
fix-change = Remplacer par { $right }
# en 709fc8
fix-rename = Renommer en { $right }
# en ba95e8
mark-no-namespace-label = namespace inexistant
# en 791d22
mark-conflict-label = périmé
# en d6b3a7
mark-refused-label = refusé
# en 4587aa
mark-unconverted-label = échec de la conversion
# en ae276b
mark-rules-not-run-label = règles non évaluées
# en 461d2f
mark-rules-not-run = Le serveur n’évalue aucune règle tant que les erreurs de type, de taille, d’enum et de champs obligatoires ne sont pas corrigées.
# en bdde08
mark-unapplied-label = la CRD appliquée diffère
# en 160cc4
mark-unapplied-refuses = Cet objet est conforme à la CRD telle qu’elle figure dans `{ $file }`, mais celle du cluster le refuse. Appliquez d’abord ce fichier.
# en af510e
mark-unapplied-accepts = Les marques suivent la CRD telle qu’elle figure dans `{ $file }`. Tant que ce fichier n’est pas appliqué, le cluster accepte cet objet.
# en ed7aff
mark-alternative-fits = Variante { $number } : respectée
# en 98cf1c
mark-alternative-fails = Variante { $number } : { $errors }
# en a78014
mark-forgiven-label = toléré : { $label }
# en 111ead
mark-forgiven = La mise à jour passe malgré tout, car l’objet stocké présente déjà ce défaut.
# en b4ee80
mark-nothing-to-send = Pour l’instant, Appliquer réussit, car le cluster a déjà cet objet et kubectl n’envoie rien. La prochaine modification sera refusée.
# en d32cfb
fix-add = Ajouter { $entry }
# en 2c931a
mark-copied-label = copié depuis un cluster
# en cfd17c
mark-copied = Cela ressemble à la sortie de `kubectl get -o yaml`. Ses `uid` et `resourceVersion` désignent un objet stocké à un instant donné : une mise à jour qui les mentionne est refusée dès que l’un des deux diffère.
# en d9a4ac
fix-remove-server-fields = Supprimer les champs du serveur
# en f3f138
mark-stray-field-label = à placer sous properties
# en 2de8ab
mark-stray-field = Cela ressemble à un champ, mais figure parmi les mots-clés de son parent. Les champs se placent sous `properties`.
# en 666de7
fix-gather-fields = Placer les champs sous properties
# en 124c04
fix-lift-field = Le remonter à côté de { $name }
# en 2c4c60
fix-remove = Supprimer
# en 427941
fix-move-required = Ajouter { $name } au required de son parent
# en 6be71b
fix-make-set = En faire un set
# en dc9f5f
fix-make-atomic-set = En faire un set d’objets atomiques
# en 2898f5
mark-null-label = null est supprimé
# en 03b458
mark-null = Le champ est vide, ce que YAML lit comme null. Le schéma ne le déclare pas `nullable`, donc le serveur le supprime.
# en 044ff0
mark-status-label = ignoré par apply
# en 9744d7
mark-status = Ce kind a une sous-ressource status, donc `apply` ne touche pas à `status`. Écrivez-le avec `--subresource=status`.
# en bf63f8
mark-generate-name-label = apply exige un nom
# en 700b77
mark-generate-name = `kubectl apply` retrouve un objet par son nom, et refuse donc `generateName`. Utilisez `kubectl create -f`, ou indiquez un `name`.
# en ebed45
mark-required-place = Il se place à côté de `properties` et nomme les champs obligatoires.
# en ee865d
mark-unknown-field-label = champ inconnu
# en 24873b
mark-unknown-field = `{ $path }` n’est pas un champ connu. kubectl refuse l’objet ; avec d’autres clients, le serveur supprime le champ.
# en 2f47ab
mark-parent-keeps-no-fields = Le schéma de son parent indique `type: object` sans déclarer de champ : il n’en conserve donc aucun.
# en 810266
fix-preserve-fields = Faire conserver tout champ par le schéma
# en 5cec28
mark-did-you-mean-label = plutôt { $right } ?
# en 5cd9d8
mark-did-you-mean = Vouliez-vous dire `{ $right }` ?
# en 9a2434
fix-remove-field = Supprimer le champ
# en c11fa4
ghost-default-label = ajouté par défaut
# en ce2099
mark-unreached-default = `{ $name }.{ $inner }` a une valeur par défaut, mais ne la reçoit pas : ces valeurs ne complètent que les objets présents, et `{ $name }` est absent.
# en 48b37d
mark-unreached-default-label = pas de valeur par défaut pour { $name }.{ $inner }
# en 299e8a
fix-default-parent = Donner à { $name } la valeur par défaut { "{" }{ "}" }
# en cd92c5
crd-not-served-label = créée, mais non servie
# en dcdcf2
crd-condition-false = La CRD est créée, mais sa condition `{ $kind }` est fausse : { $why }.
# en c0237f
crd-none-served = Aucune version n’a `served: true` : l’API n’a donc aucun chemin pour ce kind.
# en 55e4e6
crd-too-large-label = trop grande pour un simple apply
# en 054657
crd-too-large = `kubectl apply` copie l’objet dans une annotation, limitée à 256 Kio. Utilisez `--server-side` ou `kubectl create`.
# en 652f14
crd-rule-issue = En { $line }:{ $column } : { $message }
# en aa2991
crd-no-items = Une liste a besoin de `items`, le schéma de chaque élément, par exemple `type: string`.
# en 3435c1
crd-optional-key-label = une clé doit être obligatoire
# en 1ab79a
crd-optional-key = Ce champ est une clé de sa liste : chaque élément doit donc l’avoir. Rendez-le obligatoire, ou donnez-lui une valeur par défaut.
# en 3e4def
crd-advice-type = Chaque champ doit avoir un `type`, sauf s’il est int-or-string ou conserve les champs inconnus.
# en 9239ad
crd-advice-structural = Dans `allOf`, `anyOf`, `oneOf` et `not` ne peuvent figurer que des contraintes. Déclarez le champ en dehors.
# en d46c8d
crd-advice-properties = Les champs inconnus sont élagués de toute façon. Un objet a soit des champs fixes, soit les valeurs d’une map.
# en 4d896f
crd-advice-unique = Utilisez `x-kubernetes-list-type: set`.
# en f93fb8
crd-advice-ref = Écrivez le schéma sur place, ou utilisez une ancre YAML.
# en f1464a
crd-advice-lookahead = Les motifs suivent la syntaxe de Go, sans lookahead. Une règle peut dire à quoi une valeur ne doit pas correspondre.
# en 58d932
crd-advice-default = Une valeur par défaut ne peut contenir que des champs déclarés par le schéma.
# en 114661
crd-advice-scope = Une règle ne voit que les champs déclarés à son niveau et en dessous.
# en cab4d2
crd-advice-old-self = Les éléments n’ont un `oldSelf` que dans une liste avec `x-kubernetes-list-type: map`.
# en a0a488
crd-advice-immutable = Pour changer cela, il faut supprimer la CRD, et avec elle tous ses objets.
# en 9dc113
fix-leading-dot = Commencer par un point
# en 300485
fix-store-version = Faire de { $version } la version de stockage
# en 63b701
crd-v1beta1-label = supprimée en 1.22
# en 4e38e1
crd-v1beta1 = Kubernetes 1.22 a supprimé cette version. En `v1`, chaque version a son schéma, ses sous-ressources et ses colonnes, et les champs inconnus sont élagués.
# en 1817f6
fix-rewrite-v1 = Réécrire en v1, sans les commentaires
# en 59c126
trap-format-label = format ignoré
# en 2ba5e8
trap-format = Le serveur ne vérifie pas le format `{ $format }` : n’importe quelle chaîne passe.
# en b95ce2
trap-required-label = obligatoire, mais élagué
# en 8f3662
trap-required = `{ $name }` est obligatoire mais n’est pas déclaré. Il est d’abord élagué : aucun objet ne peut donc passer.
# en 14cfaf
trap-no-fields-label = ne conserve aucun champ
# en 154aa6
trap-no-fields = Tout ce qui est placé dans cet objet est élagué. Déclarez ses champs sous `properties`, ou les valeurs d’une map sous `additionalProperties`.
# en c5a5b8
trap-crossed-limits-label = supérieur à { $most }
# en 8d4f4b
trap-crossed-limits = `{ $least }` dépasse `{ $most }` : aucune valeur ne peut donc passer.
# en 3a3162
trap-resource-label = ne correspond à rien
# en d25490
trap-resource = Aucune ressource ne s’appelle `{ $name }` ici. Une règle attend le pluriel en minuscules : `{ $plural }`.
# en 332687
trap-group-with-version = Une règle attend le groupe d’API seul, sans version.
# en af9ccf
trap-bound-name-label = ne lie rien
# en b6f0b6
trap-bound-name = Ni ce fichier ni le cluster n’ont d’objet { $kind } nommé `{ $name }`. Vouliez-vous dire `{ $right }` ?
# en 503755
trap-policy-types = Le serveur accepte cette politique, mais sa vérification des types relève une erreur : { $problem }
# en 6f5fc2
trap-choice-label = pas { $wanted }
# en 224d76
trap-choice = YAML lit ceci comme `{ $value }`, mais le champ doit être { $wanted }.
# en 173050
trap-no-effect-label = sans effet
# en 497e23
trap-no-effect = `{ $keyword }` n’a aucun effet sur un champ de type `{ $field_type }`.
# en 82fdbd
trap-keyword-label = supprimé en silence
# en 76a5f8
trap-keyword = `{ $keyword }` n’est pas un mot-clé. Sous `items` et `additionalProperties`, le serveur le supprime sans prévenir.
# en db2234
trap-immutable-label = peut être supprimé puis redéfini
# en a1c413
trap-immutable = `{ $name }` est facultatif, et cette règle n’est évaluée que s’il est présent avant et après. On peut le supprimer, puis lui donner n’importe quelle valeur.
# en 0e562f
trap-immutable-advice = Rendez-le obligatoire, ou ajoutez à son parent la règle `{ $rule }`.
# en 434a11
fix-keep-field = Empêcher sa suppression
# en faf266
fix-require = Le rendre obligatoire
# en ca7845
fix-map-of-strings = En faire une map de chaînes
# en 59ccbf
trap-column-path-label = ne désigne rien
# en ccf323
trap-column-path = Le schéma n’a pas de champ `{ $name }` ici : cette colonne restera vide.
# en d840d6
trap-scale-path = Le schéma n’a pas de champ `{ $name }` ici : aucun objet ne conserve de valeur à ce chemin.
# en d41b1f
trap-no-selectable-fields = Kubernetes { $release } accepte cette CRD, mais en retire `selectableFields`. Les sélecteurs de champs des ressources personnalisées arrivent avec la version 1.31.
# en eabd25
trap-column-type-label = type incorrect
# en 5c8e3e
trap-column-type = Le champ est de type `{ $field_type }` : une colonne de type `{ $wanted }` restera vide.
# en d400ff
trap-empty-subresource-label = vide, donc inactif
# en 9b06b1
trap-empty-subresource = YAML lit une valeur vide comme null, ce qui laisse la sous-ressource status inactive. `status: { "{" }{ "}" }` l’active.
# en 29589f
trap-missing-rule-label = il manque une règle de { $other_name }
# en 40271c
trap-missing-rule = `{ $other_name }` a ici la règle `{ $rule }`, mais pas cette version. Un objet n’est validé que par la version dans laquelle il est envoyé.
# en 2c6e92
fix-write-crd = Écrire une CRD pour cet objet
# en c326d5
kind-version-label = version inexistante
# en 594319
kind-version = `{ $kind }` est servi en `{ $right }`, pas en `{ $api_version }`.
# en d7a1dd
kind-unserved-label = sa CRD n’est pas servie
# en 1b2218
kind-unserved = La CRD de `{ $kind }` contient des erreurs ou n’est pas servie : cet objet ne peut pas être validé.
# en c4b03a
kind-unknown-label = kind inexistant
# en ff9aee
kind-misspelt = `{ $api_version }` n’a pas de kind `{ $kind }`. Vouliez-vous dire `{ $right }` ?
# en d4e28f
kind-unknown = Ni le cluster ni aucun fichier en YAML valide ne définit `{ $kind }` dans `{ $api_version }`.
# en a1fcfc
kind-fragment-label = un schéma sans CRD
# en 864709
kind-fragment = Ceci est un schéma, ou une autre partie d’une CRD. Le serveur n’accepte que des objets complets.
# en b2c2db
fix-wrap = L’intégrer à une CRD, avec un objet d’essai
# en 1cb727
kind-missing = Tout objet doit avoir `apiVersion` et `kind`.
# en 743e35
cost-digit-groups = { $thousands } { $rest }
# en 8d4284
cost-label = coût { $cost }
# en a454f2
cost-of-rule = Le coût estimé est de { $cost }, sur les { $limit } permis à une règle.
# en e6339a
cost-of-message = Le coût estimé est de { $cost }, sur les { $limit } permis à un message.
# en cfe73d
cost-times = La règle compte { $times } fois, une fois par valeur pouvant figurer ici.
# en b74c95
cost-over-label = trop coûteuse
# en 7b4a82
cost-total-label = règles trop coûteuses au total
# en c453ac
cost-total = Les règles de ce schéma ont un coût estimé total de { $total }, sur les { $limit } permis.
# en 921e28
cost-adds-label = pèse sur le coût total
# en 1f467a
cost-adds = Elle est parmi les plus coûteuses d’un schéma qui coûte trop cher. La marque sur `openAPIV3Schema` indique quelles limites aideraient.
# en 2a7428
cost-no-limit-fits = Aucune limite permise par le schéma ne suffit. Simplifiez l’expression. Le résultat de `string()` est réputé sans limite de taille : dans un message, utilisez plutôt `'%s'.format([value])`.
# en 4ca7b6
cost-limit-too-high = `{ $field }` a un `{ $keyword }` trop élevé. Jusqu’à { $limit }, le coût est acceptable.
# en 174b6a
cost-limit-missing = `{ $field }` n’a pas de `{ $keyword }`. Jusqu’à { $limit }, le coût est acceptable.
# en 7b4f5e
cost-limits-trade = Abaisser une limite permet d’en relever une autre.
# en 997da2
fix-set-limit = Définir { $keyword }: { $limit }
# en 75cdb9
fix-set-limits = Définir ces limites
