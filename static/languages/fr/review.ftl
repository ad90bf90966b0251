# en 2f8ab3
check-secrets = Secrets dans des champs en clair
# en 1517c2
check-secrets-reason = Quiconque peut lire l’objet lit le secret, tout comme les journaux d’audit et Git. Faites référence à un Secret, qui a ses propres permissions.
# en 15efdb
check-status-subresource = Status sans sa sous-ressource
# en b987a2
check-status-subresource-reason = Sans la sous-ressource, quiconque peut modifier `spec` peut aussi écraser `status`, et chaque changement de status incrémente `metadata.generation`.
# en 323927
check-conditions = La forme des conditions
# en 651909
check-conditions-reason = `kubectl wait` et d’autres outils lisent de la même façon les conditions de tous les kinds, et plusieurs contrôleurs peuvent partager une liste dont la clé est `type`.
# en 166670
check-phase = Une phase dans le status
# en 5987d1
check-phase-reason = Une nouvelle phase casse tous les clients qui ne connaissent que les anciennes. Une nouvelle condition n’en casse aucun.
# en 1bd1dc
check-top-level-fields = Champs à côté de spec et status
# en f08fde
check-top-level-fields-reason = Les outils et les permissions distinguent l’état souhaité de l’état observé grâce à `spec` et `status`. Un troisième champ n’est ni l’un ni l’autre.
# en 21e29c
check-names = Noms
# en 35951a
check-names-reason = On devine les noms d’après le reste de Kubernetes, et un nom ne peut plus changer dans une version déjà publiée.
# en 844d69
check-constants = L’écriture des valeurs d’enum
# en f3387c
check-constants-reason = Kubernetes écrit les valeurs comme `IfNotPresent`, sauf les noms propres tels que `iptables`.
# en 773157
check-floats = Nombres à virgule flottante
# en 7236c3
check-floats-reason = Un nombre décimal peut changer en passant par un autre langage ou un autre encodage. Utilisez un entier dans une unité plus petite, ou une quantité comme `250m`.
# en 2e850f
check-integer-format = Entiers sans taille
# en 3b01d0
check-integer-format-reason = Les clients générés choisissent leur type d’après le format, `int32` ou `int64`.
# en 23ffa9
check-nullable = Champs nullables
# en 48414c
check-nullable-reason = Dans un merge patch, `null` supprime un champ : les clients ne peuvent donc ni le définir ni le conserver de façon fiable.
# en 2fce0e
check-required-default = Champs obligatoires avec une valeur par défaut
# en 55e5b9
check-required-default-reason = Le serveur ajoute la valeur par défaut avant de chercher les champs obligatoires, mais les éditeurs et les autres validateurs exigent une valeur.
# en 18fb4c
check-maps-of-objects = Maps d’objets
# en 58bef0
check-maps-of-objects-reason = Le lecteur ne distingue pas les noms choisis par les utilisateurs des champs de l’API. Utilisez une liste d’objets ayant un `name`, qui sert de clé.
# en 22833a
check-list-type = Listes sans type
# en a7607b
check-list-type-reason = Le type détermine si le server-side apply fusionne une liste (`set`, `map`) ou la remplace (`atomic`, par défaut), et si les doublons sont refusés.
# en eac113
check-unbounded-lists = Listes de longueur illimitée
# en 2c9326
check-unbounded-lists-reason = Une limite peut être relevée plus tard, mais pas ajoutée sans casser l’existant. Sans limite, le coût d’une règle est estimé pour la plus longue liste qui tienne dans une requête.
# en ccf9e8
check-unbounded-maps = Maps de taille illimitée
# en 511a5d
check-unbounded-maps-reason = Une limite peut être relevée plus tard, mais pas ajoutée sans casser l’existant. Sans limite, le coût d’une règle est estimé pour la plus grande map qui tienne dans une requête.
# en dedf92
check-unbounded-strings = Chaînes de longueur illimitée
# en 5b708a
check-unbounded-strings-reason = Une limite peut être relevée plus tard, mais pas ajoutée sans casser l’existant. Sans limite, le coût d’une règle est estimé pour une chaîne de 3 Mo.
# en e1d2fa
check-unbounded-numbers = Nombres sans bornes
# en 587cae
check-unbounded-numbers-reason = Tout ce que le schéma laisse passer, négatif ou énorme, le contrôleur devra le gérer.
# en bb85e3
check-rule-messages = Règles sans message
# en c6b3e7
check-rule-messages-reason = Qui enfreint la règle voit son expression CEL, et non ce qu’il faudrait écrire.
# en ff3365
check-descriptions = Descriptions manquantes
# en 71b6f6
check-descriptions-reason = Les descriptions sont tout ce que `kubectl explain`, les éditeurs et les références générées peuvent dire aux utilisateurs.
# en 5fdba7
repair-all = Tout corriger
# en 7bf9b3
advice-lacks = `{ $path }` n’a pas de `{ $keyword }`.
# en b35345
advice-no-bounds = `{ $path }` n’a ni `minimum` ni `maximum`.
# en c3a89d
advice-float = `{ $path }` est un nombre à virgule flottante.
# en 22d772
advice-map-of-objects = `{ $path }` est une map d’objets.
# en ea402f
advice-nullable = `{ $path }` peut valoir `null`.
# en cd1002
advice-integer-format = `{ $path }` n’est ni `int32` ni `int64`.
# en c4e052
advice-named-list = `{ $path }` n’a pas de `x-kubernetes-list-type`. Si les noms sont uniques, ce pourrait être une `map` dont la clé est `name`.
# en 4cc7fc
repair-atomic = La déclarer atomic, comme elle l’est déjà
# en b394ad
advice-required-default = `{ $path }` est obligatoire, alors qu’il a une valeur par défaut.
# en 505fc8
repair-optional = Le rendre facultatif
# en 3b6d70
advice-kind-rule-message = La règle `{ $text }` du kind n’a pas de `message`.
# en ef8cd4
advice-rule-message = La règle `{ $text }` sur `{ $path }` n’a pas de `message`.
# en e0a50f
advice-kind-description = Le kind n’a pas de description.
# en beecf6
advice-description = `{ $path }` n’a pas de description.
# en 539c33
advice-kind-case = Le kind `{ $kind }` n’est pas en PascalCase.
# en 775384
advice-kind-controller = Le kind `{ $kind }` porte le nom de son contrôleur. Donnez-lui le nom de ce qui est contrôlé.
# en ba2736
advice-secret = `{ $path }` semble contenir un secret en clair.
# en 5486a7
advice-camel-case = `{ $path }` n’est pas en camelCase, ce qui donnerait `{ $right }`.
# en dfc9e9
advice-boolean-name = `{ $path }` commence par `is`. Un booléen s’en passe : `{ $right }`.
# en 356c96
advice-time-name = `{ $path }` se termine par `Timestamp`. Un instant se nomme `{ $stem }Time`.
# en 54033c
advice-units = `{ $path }` est un nombre sans unité. Indiquez-la dans le nom, comme dans `{ $name }Seconds`.
# en 2bd7a8
advice-choice = `{ $path }` propose `{ $choice }`. Sauf s’il s’agit d’un nom propre, cela s’écrit `{ $right }`.
# en fb284f
advice-status-subresource = `status` est déclaré, mais la sous-ressource status est désactivée.
# en d09814
repair-subresource = Activer la sous-ressource
# en fd4687
advice-top-level-field = `{ $path }` se trouve à côté de `spec` et `status`.
# en a0a47f
advice-phase = `status.phase` n’est pas accompagné de `status.conditions`.
# en ec30e3
advice-conditions-shape = `status.conditions` n’est pas une liste d’objets aux champs déclarés.
# en df4dae
advice-conditions-key = `status.conditions` n’a pas `type` pour clé.
# en 6d56c4
repair-conditions-key = Prendre type pour clé de la liste
# en 96bb37
advice-condition-fields = Il manque à une condition ces champs standard : `{ $fields }`.
# en 9bae60
advice-not-required = `{ $path }` n’est pas obligatoire.
# en efb79b
advice-condition-status = Le `status` d’une condition est l’une des chaînes `True`, `False` et `Unknown`.
