releases-range = { $oldest } to { $newest }
# $releases is a list of releases and ranges, such as "1.31 to 1.37". $reason is Kubernetes' own text.
installs-label = Installs on { $releases }
installs = An empty cluster of Kubernetes { $releases } accepts this.
installs-nowhere-label = Installs on no release
installs-nowhere = Every release that the playground knows refuses this.
installs-refusal = Refused on { $releases }, at line { $line }: { $reason }
installs-more-refusals =
    { $count ->
        [one] There is one more reason.
       *[other] There are { $count } more reasons.
    }
installs-refused-label = refused on { $releases }
installs-refused = Kubernetes { $releases } refuses this: { $reason }
installs-supported-since = This project supports { $oldest } and every later release.
installs-needs = This needs Kubernetes { $release } or later.
installs-needs-function = `{ $name }`, as it is called here, needs Kubernetes { $release } or later.
installs-needs-two-variables = `{ $name }` with two variables needs Kubernetes { $release } or later. With one variable, `k`, a map's value is `self[k]`.
kind-newer-label = needs Kubernetes { $release }
kind-newer = Kubernetes serves `{ $kind }` in `{ $api_version }` since { $release }, and this cluster is { $present }.
# $name is a kind and its version.
cases-releases-as-expected = { $name }: as expected on { $releases }
cases-releases-not-as-expected = { $name }: not as expected on { $releases }
cases-crd-refused = CRD refused
cases-older-releases = Releases before { $full } decide only whether the CRD is accepted. Its objects are validated as in { $full }.
# These go where finding-policy-binding has its $outcome.
mutation-changed = Mutation { $number } changed the object.
mutation-unchanged = Mutation { $number } left the object as it was.
mutation-test-failed = Mutation { $number } was dropped, because a `test` in its JSON patch failed.
stage-mutated-by-policy = A mutating admission policy changed the object.
stage-mutated-by-both = A mutating admission policy and a mutating webhook changed the object.
stage-not-mutated-by-policy = No mutating admission policy or webhook changed the object.
