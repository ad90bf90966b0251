# en 343948
releases-range = { $oldest } à { $newest }
# en 09fd48
installs-label = S’installe sur { $releases }
# en 68094d
installs = Un cluster Kubernetes { $releases } vide l’accepte.
# en 830bf2
installs-nowhere-label = Ne s’installe sur aucune version
# en d8720a
installs-nowhere = Toutes les versions connues du playground le refusent.
# en 1b0a82
installs-refusal = Refus sur { $releases }, à la ligne { $line } : { $reason }
# en b06f68
installs-more-refusals =
    { $count ->
        [one] Il y a { $count } autre raison.
       *[other] Il y a { $count } autres raisons.
    }
# en 7b90fe
installs-refused-label = refusé sur { $releases }
# en f4a7b0
installs-refused = Kubernetes { $releases } refuse ceci : { $reason }
# en f9e8d8
installs-supported-since = Ce projet prend en charge la version { $oldest } et toutes les suivantes.
# en fbc2b5
installs-needs = Ceci nécessite Kubernetes { $release } ou ultérieur.
# en b4a85b
installs-needs-function = `{ $name }`, tel qu’il est appelé ici, nécessite Kubernetes { $release } ou ultérieur.
# en 5e5544
installs-needs-two-variables = `{ $name }` à deux variables nécessite Kubernetes { $release } ou ultérieur. Avec une seule variable, `k`, la valeur d’une map est `self[k]`.
# en 690d8a
kind-newer-label = nécessite Kubernetes { $release }
# en c9a579
kind-newer = Kubernetes sert `{ $kind }` dans `{ $api_version }` depuis la version { $release }, et ce cluster est en { $present }.
# en 734797
cases-releases-as-expected = { $name } : comme prévu sur { $releases }
# en d0c892
cases-releases-not-as-expected = { $name } : pas comme prévu sur { $releases }
# en 0dc5b4
cases-crd-refused = CRD refusée
# en 004b2c
cases-older-releases = Les versions antérieures à { $full } décident seulement si la CRD est acceptée. Ses objets sont validés comme en { $full }.
# en edcddd
mutation-changed = La mutation { $number } a modifié l’objet.
# en c6266a
mutation-unchanged = La mutation { $number } a laissé l’objet tel quel.
# en eaf7a5
mutation-test-failed = La mutation { $number } a été abandonnée, car un `test` de son patch JSON a échoué.
# en 7ff61c
stage-mutated-by-policy = Une politique d’admission de mutation a modifié l’objet.
# en 3a1aa9
stage-mutated-by-both = Une politique d’admission de mutation et un webhook de mutation ont modifié l’objet.
# en e0153d
stage-not-mutated-by-policy = Aucune politique d’admission ni aucun webhook de mutation n’a modifié l’objet.
