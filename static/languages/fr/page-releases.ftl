# en 559ec5
release-menu = Kubernetes { $release } : choisir une version
# en 141f67
release-of-cluster = Version du cluster
# en 98f765
release-for-acceptance = Pour la seule acceptation des CRD et des politiques
# en 0c05ce
release-oldest = Plus ancienne version prise en charge par ce projet
# en 932ffd
release-no-oldest = Non définie
# en 5b899b
release-manual = À propos des versions
# en 0b7f7a
release-switched = Le cluster est maintenant en Kubernetes { $release }.
# en d6c576
release-switched-elsewhere = Un autre onglet du navigateur a passé le cluster en Kubernetes { $release }.
# en e04683
release-objects-carried = Ses objets ont été repris sans être validés de nouveau. L’historique contient le cluster tel qu’il était.
# en 4b974d
release-acceptance-only = Il accepte et refuse les CRD et les politiques comme cette version. Tout le reste est comme en { $full }.
# en c0e7f1
release-needed = Cette commande nécessite Kubernetes { $release } ou une version ultérieure, et le cluster est en { $present }.
# en 28f7e7
release-unknown = « { $name } » n’est pas une version connue de Kubernetes. Les versions connues sont { $known } et latest.
# en d7a5be
state-before-release = Avant le passage à Kubernetes { $release }
# en ff4f31
state-other-release = Il était en Kubernetes { $release }.
# en 6ac565
cases-tab-releases = Versions à essayer
# en c870e3
cases-tab-this-release = Sur cette version
# en 7cefab
cases-tab-all-releases = Sur plusieurs versions
