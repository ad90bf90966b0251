# en 62dfb8
examples = Exemples
# en a19823
examples-no-such = Aucun exemple ne s’appelle « { $name } ».
# en 1b9f88
examples-fetching = Téléchargement de { $project } depuis GitHub…
# en 1ecae3
examples-recipes = Recettes
# en 8f0cb9
examples-working = Avec un opérateur ou un webhook
# en c51a55
examples-projects = Projets, téléchargés depuis GitHub
# en 3ad3b4
example-immutable = Un champ immuable
# en 6c815f
example-immutable-summary = Ni modifié, ni retiré
# en 9a2e14
example-set-once = Un champ défini une seule fois
# en fd4c94
example-set-once-summary = D’abord facultatif, puis figé
# en f96e12
example-one-of = Un champ parmi plusieurs
# en b7ba9d
example-one-of-summary = Un seul, avec un message clair
# en a494e4
example-conditions = Conditions
# en 841a06
example-conditions-summary = La forme standard, pour kubectl wait
# en 792aca
example-keyed-list = Une liste à clés
# en 55c6a1
example-keyed-list-summary = Sans doublons, fusionnée par élément
# en db1bc0
example-two-versions = Deux versions
# en 8a39d1
example-two-versions-summary = L’une stockée, l’autre dépréciée
# en fb3b57
example-website = Site web
# en 47fad0
example-website-summary = Des objets maintenus par un opérateur
# en 6d057e
example-database = Base de données
# en c6cc6d
example-database-summary = Des conditions et un finalizer
# en 84b0c4
example-certificate = Certificat
# en f667b5
example-certificate-summary = Un Secret renouvelé à temps
# en 709772
example-pizza-order = Commande de pizza
# en 4c7a37
example-pizza-order-summary = Un status qui avance par étapes
# en 0d317a
example-webhooks = Webhooks
# en c85dd7
example-webhooks-summary = Valeurs par défaut, refus et conversion
# en 82136d
example-gateway-api-summary = HTTPRoute et Gateway
