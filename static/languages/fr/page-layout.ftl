# en 27256d
resize-terminal = Redimensionner le terminal
# en 529504
resize-editors = Redimensionner les éditeurs
# en 15ff47
resize-side-bar = Redimensionner la barre latérale
# en 89df19
resize-lesson = Redimensionner la leçon
# en 5b277d
resize-left-editor = Redimensionner l’éditeur de gauche
# en 194095
header-manual = Manuel
# en c0e59d
header-more = Réinitialisation, thème et plus
# en 2940d0
header-empty-cluster = Vider le cluster, garder les fichiers
# en 521dc1
header-start-over = Recommencer avec l’exemple
# en 499f11
header-hide-clock = N’afficher l’horloge qu’avec un opérateur
# en f00f9d
header-show-clock = Afficher l’horloge du cluster
# en 9832e9
header-skip-webhooks = Ignorer les webhooks impossibles à exécuter
# en 01162f
header-call-webhooks = Appeler tous les webhooks
# en 52c093
header-light-theme = Thème clair
# en bdd256
header-dark-theme = Thème sombre
# en 60129a
header-system-theme = Thème du système
# en 602971
header-undo = Annuler
# en 58db8e
header-undo-hint = Annuler la dernière commande qui a modifié le cluster
# en cfae6f
language-menu = Langue
# en 2c28e9
language-model-made = Les traductions ont été produites par un modèle de langage. Ce qu’affichent Kubernetes et kubectl reste en anglais.
# en 13ecbe
language-contribute = Corriger une traduction ou ajouter une langue
# en cd2250
language-unavailable = La traduction ({ $name }) n’a pas pu être téléchargée. Choisissez-la de nouveau une fois en ligne.
# en 2e0755
user-menu = Identité : { $user }
# en 78ac88
user-another = Autre utilisateur…
# en 5bc765
user-ask = Agir en tant qu’un autre utilisateur
# en ec0ebf
user-name = Nom d’utilisateur
# en 2add84
welcome = Bienvenue
# en 05569e
welcome-first = Écrivez une CRD Kubernetes et voyez ce que répond le serveur d’API, et pourquoi, sans quitter cet onglet.
# en 66894e
welcome-make-mistake = Faites maintenant une erreur : mettez replicas à 15 dans crontab.yaml, appliquez-le et voyez pourquoi il est refusé.
# en 753472
welcome-refused = Quand une commande échoue, l’étape en rouge montre où elle s’est arrêtée, et l’onglet Requête dit pourquoi.
# en 70d5ba
welcome-run = Lancer l’exemple
# en 171d01
welcome-lesson = Vous débutez ? Suivez la leçon 1
# en 7c867d
welcome-hide = Masquer le message de bienvenue
# en f4aa0a
welcome-crd-comment = Appliquez d’abord ceci, pour déclarer un kind au serveur d’API.
# en 3db5bb
welcome-object-comment = Puis appliquez ceci. Essayez ensuite avec 15 réplicas.
# en 0343c3
button-close = Fermer
# en 031932
button-ok = OK
# en 695820
button-cancel = Annuler
# en c64698
button-delete = Supprimer
# en 25248f
button-dismiss = Fermer la notification
# en 79331c
button-reload = Recharger
# en 68fe4f
notices = Notifications
# en 39cc5c
enlarge-left-editor = Agrandir l’éditeur de gauche
# en cc8fc2
enlarge-right-editor = Agrandir l’éditeur de droite
# en 3c46c3
enlarge-terminal = Agrandir le terminal
# en c1dbed
enlarge-inspector = Agrandir l’inspecteur
# en c002ee
enlarge-show-all = Afficher tous les volets
# en 2ba976
enlarge-fill = Occuper toute la fenêtre
# en 300185
tree-row-with-badge = { $name }, { $meaning }
# en 90f67f
action-run = Exécuter :
# en e6f129
action-done = Fait :
# en ffb4ca
action-skipped = Ignoré :
