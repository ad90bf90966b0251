# en 596f35
engine-new-version = Une nouvelle version du playground est prête.
# en 3a799f
engine-cluster-lost = Le cluster n’a pas pu être reconstruit : il repart à vide. Vos fichiers sont intacts.
# en 819040
engine-objects-left-out = Objets enregistrés ignorés, car aucune CRD ne définit leur kind : { $count }.
# en 3fa421
engine-object-loops = { $controller } a été arrêté sur { $resource }/{ $name } : l’objet a encore changé après chacune des { $count } réconciliations. Deux boucles défont peut-être le travail l’une de l’autre, ou une boucle s’auto-alimente. La prochaine modification le relancera.
# en b3e944
engine-controllers-loop = { $controller } a été arrêté sur { $resource }/{ $name } : les contrôleurs étaient encore occupés après { $count } réconciliations. Une boucle se crée peut-être du travail sans fin. La prochaine modification le relancera.
# en 35cb82
engine-timed-out = Le moteur n’a pas répondu en { $seconds } secondes et a été redémarré. Votre travail est intact.
# en c79ff2
engine-crashed-with = Le moteur s’est arrêté ({ $message }) et a été redémarré. Votre travail est intact.
# en adb457
engine-crashed = Le moteur s’est arrêté et a été redémarré. Votre travail est intact.
# en d2c0c5
engine-no-worker = Le moteur ne peut pas démarrer : worker.js est introuvable, ou ce site ou ce navigateur interdit les workers.
# en 777b78
engine-cannot-start = Le moteur ne peut pas démarrer. { $message }
# en b90aa8
engine-silent = Le moteur ne peut pas démarrer : il ne répond pas.
