# en 764f25
field-ObjectMeta-generateName = Un préfixe à partir duquel le serveur crée un nom, s’il n’y en a pas.
# en 413953
field-ObjectMeta-namespace = Le namespace qui contient l’objet. Les objets d’un kind de portée cluster n’en ont pas.
# en d6cfe7
field-ObjectMeta-uid = Distingue cet objet de tous les autres, même d’un précédent du même nom. Défini par le serveur.
# en bde912
field-ObjectMeta-resourceVersion = Change à chaque écriture. Une mise à jour qui en cite une plus ancienne est refusée pour conflit.
# en 842abe
field-ObjectMeta-generation = Compte les changements de l’état souhaité. Défini par le serveur.
# en c19a44
field-ObjectMeta-creationTimestamp = La date de création de l’objet. Définie par le serveur.
# en 007350
field-ObjectMeta-deletionTimestamp = La date de la demande de suppression. L’objet reste tant qu’il a des finalizers.
# en 21eba7
field-ObjectMeta-annotations = Des paires destinées aux outils et aux personnes. Les sélecteurs ne les voient pas.
# en c608f0
field-ObjectMeta-ownerReferences = Les objets propriétaires de celui-ci. Quand tous ont disparu, il est supprimé à son tour.
# en 13e4ef
field-ObjectMeta-finalizers = Le travail à faire avant que l’objet ne disparaisse. Chaque contrôleur retire sa propre entrée.
# en 175fb1
field-ObjectMeta-managedFields = Quel client a défini quels champs, pour le server-side apply.
# en 3bb1b3
field-CustomResourceDefinition = Ajoute un kind à l’API. Son nom doit être formé du pluriel, d’un point et du groupe.
# en 932f3a
field-CustomResourceDefinition-spec = Les noms, la portée et les versions du kind.
# en 77b955
field-CustomResourceDefinition-status = Les noms acceptés, les conditions et les versions présentes dans le stockage.
# en d1ae42
field-CustomResourceDefinitionSpec-group = Le groupe d’API, un domaine tel que example.com. Il ne peut pas être modifié.
# en 06867f
field-CustomResourceDefinitionSpec-names = Le nom du kind dans les URL, les manifestes et kubectl.
# en d71d98
field-CustomResourceDefinitionSpec-scope = Namespaced ou Cluster. Ne peut plus changer une fois la CRD établie.
# en 2441ec
field-CustomResourceDefinitionSpec-versions = Chaque version a son propre schéma. Une seule est la version de stockage.
# en b6028d
field-CustomResourceDefinitionSpec-conversion = La façon dont un objet passe d’une version à une autre.
# en 060d7c
field-CustomResourceDefinitionSpec-preserveUnknownFields = Doit valoir false. Utilisez x-kubernetes-preserve-unknown-fields dans le schéma.
# en 720b46
field-CustomResourceDefinitionNames-plural = Le nom dans les URL, en minuscules.
# en febd98
field-CustomResourceDefinitionNames-singular = Un autre nom pour kubectl. Par défaut, le kind en minuscules.
# en c7f506
field-CustomResourceDefinitionNames-shortNames = Des abréviations pour kubectl.
# en 875854
field-CustomResourceDefinitionNames-kind = Le nom dans les manifestes, en CamelCase.
# en d13d7d
field-CustomResourceDefinitionNames-listKind = Le kind d’une liste. Par défaut, le kind suivi de List.
# en c83c9a
field-CustomResourceDefinitionNames-categories = Des groupes de kinds que kubectl liste ensemble, comme all.
# en e663c1
field-CustomResourceDefinitionVersion-name = La version dans les URL et dans apiVersion, par exemple v1 ou v1beta1.
# en b43645
field-CustomResourceDefinitionVersion-served = Indique si l’API a un chemin pour cette version.
# en 906780
field-CustomResourceDefinitionVersion-storage = Indique si les objets sont stockés dans cette version.
# en 642a63
field-CustomResourceDefinitionVersion-deprecated = Indique si les requêtes vers cette version reçoivent un avertissement.
# en 1379f4
field-CustomResourceDefinitionVersion-deprecationWarning = Le texte de cet avertissement.
# en ff4286
field-CustomResourceDefinitionVersion-schema = La forme que peuvent prendre les objets de cette version.
# en 73708a
field-CustomResourceDefinitionVersion-subresources = Des chemins distincts pour status et scale.
# en 172b90
field-CustomResourceDefinitionVersion-additionalPrinterColumns = Les colonnes de kubectl get, après le nom. Elles remplacent l’âge.
# en c9828a
field-CustomResourceDefinitionVersion-selectableFields = Jusqu’à huit champs qu’un sélecteur de champs peut citer.
# en 915121
field-CustomResourceValidation-openAPIV3Schema = Le schéma de l’objet entier. Il élague, ajoute les valeurs par défaut et valide.
# en e00680
field-CustomResourceSubresources-status = Écrivez { "{" }{ "}" } pour donner à status son propre chemin. Les écritures sur le chemin principal ne touchent alors plus à status.
# en 73f770
field-CustomResourceSubresources-scale = Permet à kubectl scale et aux autoscalers de fixer le nombre de réplicas.
# en f45d6e
field-CustomResourceSubresourceScale-specReplicasPath = Le nombre souhaité, par exemple .spec.replicas.
# en 6006b8
field-CustomResourceSubresourceScale-statusReplicasPath = Le nombre observé, par exemple .status.replicas.
# en cc21bf
field-CustomResourceSubresourceScale-labelSelectorPath = Une chaîne qui sélectionne les Pods, par exemple .status.selector.
# en a7ab9c
field-CustomResourceColumnDefinition-name = L’en-tête.
# en 50fc2f
field-CustomResourceColumnDefinition-type = Une valeur d’un autre type s’affiche vide. Une date s’affiche comme un âge.
# en 01aa44
field-CustomResourceColumnDefinition-priority = Au-dessus de 0, la colonne ne s’affiche qu’avec -o wide.
# en f66d46
field-CustomResourceColumnDefinition-jsonPath = L’emplacement de la valeur, par exemple .spec.replicas.
# en 1ba7af
field-SelectableField-jsonPath = Un champ de type chaîne, entier ou booléen, par exemple .spec.color.
# en 6e908f
field-CustomResourceConversion-strategy = None ne change que apiVersion. Webhook fait appel à un service.
# en f37f3b
field-CustomResourceConversion-webhook = Le service qui convertit les objets.
# en 433fc3
field-CustomResourceDefinitionStatus-storedVersions = Les versions dans lesquelles des objets peuvent être stockés. Elles ne peuvent pas quitter spec.versions.
# en 1949e1
field-JSONSchemaProps-description = Affichée par kubectl explain.
# en 5ae9fd
field-JSONSchemaProps-type = Chaque champ doit en avoir un, sauf s’il est int-or-string ou conserve les champs inconnus.
# en dca5ab
field-JSONSchemaProps-format = Une forme que les chaînes doivent avoir, comme date-time. Les formats inconnus sont ignorés.
# en e898b9
field-JSONSchemaProps-default = Remplit le champ quand il est absent et que son parent est présent, à l’écriture comme à la lecture.
# en 4b9507
field-JSONSchemaProps-maximum = Le plus grand nombre autorisé.
# en b91619
field-JSONSchemaProps-exclusiveMaximum = Indique si le maximum lui-même est refusé.
# en de6f7b
field-JSONSchemaProps-minimum = Le plus petit nombre autorisé.
# en 796050
field-JSONSchemaProps-exclusiveMinimum = Indique si le minimum lui-même est refusé.
# en ae6f8e
field-JSONSchemaProps-maxLength = Le nombre maximal de caractères. Il réduit aussi le coût estimé des règles.
# en 8bcd09
field-JSONSchemaProps-minLength = Le nombre minimal de caractères.
# en e72ab1
field-JSONSchemaProps-pattern = Une expression régulière, dans la syntaxe de Go. Sans les ancres ^ et $, elle peut correspondre n’importe où.
# en e9fa1f
field-JSONSchemaProps-maxItems = Le nombre maximal d’éléments. Il réduit aussi le coût estimé des règles.
# en cd29a2
field-JSONSchemaProps-minItems = Le nombre minimal d’éléments.
# en 448fdc
field-JSONSchemaProps-uniqueItems = Doit valoir false. Utilisez x-kubernetes-list-type: set.
# en 14965f
field-JSONSchemaProps-multipleOf = Un nombre dont la valeur doit être un multiple.
# en 0bf4bd
field-JSONSchemaProps-enum = Les seules valeurs autorisées.
# en 421e13
field-JSONSchemaProps-maxProperties = Le nombre maximal d’entrées. Il réduit aussi le coût estimé des règles.
# en c0c38a
field-JSONSchemaProps-minProperties = Le nombre minimal d’entrées.
# en 3820ae
field-JSONSchemaProps-required = Les champs qui doivent être présents, une fois les valeurs par défaut ajoutées.
# en 43a376
field-JSONSchemaProps-items = Le schéma des éléments d’une liste.
# en fc6ce5
field-JSONSchemaProps-allOf = Des contraintes à respecter toutes.
# en 6df9f6
field-JSONSchemaProps-oneOf = Des contraintes dont une et une seule doit être respectée.
# en 108f78
field-JSONSchemaProps-anyOf = Des contraintes dont au moins une doit être respectée.
# en 8c81c5
field-JSONSchemaProps-not = Une contrainte qui ne doit pas être respectée.
# en c05590
field-JSONSchemaProps-properties = Les champs d’un objet. Les autres sont élagués.
# en f9cad1
field-JSONSchemaProps-additionalProperties = Le schéma des valeurs d’une map. Incompatible avec properties.
# en 5a503f
field-JSONSchemaProps-nullable = Indique si null est conservé. Sinon, il est supprimé, ou remplacé par la valeur par défaut.
# en e45da0
field-JSONSchemaProps-x-kubernetes-preserve-unknown-fields = Conserve les champs que le schéma ne cite pas.
# en f9740a
field-JSONSchemaProps-x-kubernetes-embedded-resource = La valeur est une ressource complète, avec apiVersion, kind et metadata.
# en 52c876
field-JSONSchemaProps-x-kubernetes-int-or-string = Autorise un entier ou une chaîne, comme pour un port.
# en e5c8ac
field-JSONSchemaProps-x-kubernetes-list-map-keys = Les champs qui identifient un élément. Chacun doit être obligatoire ou avoir une valeur par défaut.
# en bf2747
field-JSONSchemaProps-x-kubernetes-list-type = Une liste atomic est remplacée en entier. Un set a des éléments uniques, et une map des éléments aux clés uniques.
# en d2c922
field-JSONSchemaProps-x-kubernetes-map-type = Indique si le server-side apply donne à l’objet un seul propriétaire (atomic) ou un par champ (granular).
# en 40dcd1
field-JSONSchemaProps-x-kubernetes-validations = Des règles en CEL, qui voient cette valeur sous le nom self.
# en 3a6bc7
field-ValidationRule-rule = Une expression CEL qui doit être vraie. Si elle utilise oldSelf, elle n’est évaluée que lors des mises à jour.
# en 88e95f
field-ValidationRule-message = Ce que dit un refus.
# en 1efaa7
field-ValidationRule-messageExpression = Une expression CEL qui produit le message.
# en e6c643
field-ValidationRule-reason = Le type de l’erreur. Par défaut, FieldValueInvalid.
# en 2e2fb9
field-ValidationRule-fieldPath = Le champ concerné par l’erreur, par exemple .replicas.
# en ef0666
field-ValidationRule-optionalOldSelf = Évalue la règle même sans ancienne valeur. oldSelf est alors un optional.
# en 561ec1
field-Operator = Un contrôleur écrit sous forme de templates contenant ${ "{" } CEL { "}" }. Ce kind est propre au playground : un vrai cluster ne l’a pas.
# en c28661
field-OperatorSpec-for = Le kind que l’opérateur réconcilie. Les expressions voient chaque objet sous le nom self.
# en d6d48d
field-OperatorSpec-serviceAccountName = Le compte, dans le namespace de l’opérateur, dont il a les droits.
# en f6b0e2
field-OperatorSpec-watchNamespace = Le seul namespace à surveiller. Vide pour tous.
# en 2e64ba
field-OperatorSpec-lookups = Les objets à lire, accessibles par lookups.NAME.
# en 5b5911
field-OperatorSpec-variables = Les valeurs à calculer, accessibles par variables.NAME.
# en f6347d
field-OperatorSpec-children = Les objets à maintenir, appartenant à l’objet réconcilié, accessibles par children.NAME.
# en e34a15
field-OperatorSpec-status = Les champs du status à définir.
# en 61c6d8
field-OperatorSpec-conditions = Les conditions du status à définir.
# en c220a2
field-OperatorSpec-events = Les événements à enregistrer quand leur condition devient vraie.
# en 6c4aaa
field-OperatorSpec-finalizer = Ce qu’il faut appliquer, et attendre, avant que l’objet puisse disparaître.
# en 110f54
field-OperatorSpec-requeueAfter = Quand réconcilier de nouveau : une durée ou un horodatage.
# en 95dc9a
field-Webhook = Répond, avec ${ "{" } CEL { "}" }, aux reviews envoyées au service du même nom. Ce kind est propre au playground : un vrai cluster ne l’a pas.
# en 00d382
field-WebhookSpec-handlers = Un par chemin : il peut modifier, avertir, refuser ou convertir.
