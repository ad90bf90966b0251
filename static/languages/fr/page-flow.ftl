# en 7e991c
flow = Parcours de la requête
# en 461582
flow-earlier = Requête précédente
# en d33c6a
flow-later = Requête suivante
# en fbc9a0
flow-position = requête { $number } sur { $count }
# en e2e952
flow-hint = Appliquez un fichier ou lancez une commande pour suivre son parcours dans le serveur d’API.
# en cc3756
flow-whole-diagram = Diagramme complet
# en 1d5e5c
flow-unfold = Afficher le diagramme complet
# en 2de9bb
flow-fold = Réduire le diagramme à une ligne
# en 6bf4ab
flow-outcome = Résultat
# en 0f134c
flow-failures = Échecs
# en ef641f
flow-failed = Échecs : { $count }
# en 6a3b72
flow-new-path = Nouveau chemin
# en 655ae1
flow-path-gone = Chemin retiré
# en 7396bc
flow-reconcile = Réconciliation
# en 36a30e
flow-more-requests =
    { $count ->
        [one] et { $count } autre
       *[other] et { $count } autres
    }
# en 967486
diagram-client = client
# en 8447b1
diagram-client-failed = échec
# en 07755d
diagram-client-succeeded = succès
# en 9c56b9
diagram-authenticate = Authentifier
# en 9de66f
diagram-authenticate-idle = qui
# en 175400
diagram-authorize = Autoriser
# en 4b5d66
diagram-route = Router
# en 4a089a
diagram-route-idle = ressource
# en e32553
diagram-decode = Normaliser
# en f022d1
diagram-decode-idle = par le schéma
# en 9168d4
diagram-mutate = Muter
# en 3bf89c
diagram-mutate-idle = webhooks
# en 897c7a
diagram-validate = Valider
# en 5fa4f0
diagram-validate-idle = schéma, CEL
# en bb7c8a
diagram-admit = Admettre
# en babf32
diagram-admit-idle = politiques
# en 7fe2d8
diagram-convert = Convertir
# en eceb24
diagram-convert-idle = pour stocker
# en 1ff2c3
diagram-store-idle = inchangé
# en 735eb7
diagram-notify = Watchers
# en 46942e
diagram-notify-idle = rien à signaler
# en 18a591
diagram-passed = { $name } { $summary }, étape franchie
# en da4a29
diagram-changed = { $name } { $summary }, objet modifié
# en c6e9c5
diagram-refused = { $name } { $summary }, requête refusée
# en b24e3b
diagram-not-involved = { $name } { $summary }, étape non concernée
# en 29e6c6
diagram-not-reached = { $name } { $summary }, étape non atteinte
# en 06c7a4
clock = Horloge du cluster
# en 6eb420
clock-pause = Pause
# en 97adae
clock-resume = Reprendre
# en 4d6d97
clock-skip = Avancer
# en 287adf
clock-seconds =
    { $count ->
        [one] { $count } seconde
       *[other] { $count } secondes
    }
# en 63f4a9
clock-minutes =
    { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
# en 94263a
clock-hours =
    { $count ->
        [one] { $count } heure
       *[other] { $count } heures
    }
# en 160528
clock-days =
    { $count ->
        [one] { $count } jour
       *[other] { $count } jours
    }
# en 73fafa
clock-hold = Suspendre les contrôleurs
# en 0e9acf
clock-release = Relancer les contrôleurs
# en 5eba00
clock-step = Pas à pas ({ $waiting } en attente)
# en aebb42
clock-step-hint = Exécuter une réconciliation
