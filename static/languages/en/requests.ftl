# From here to step-not-needed: a word or two in a box of the diagram.
step-discovery = discovery
step-answered = answered
step-patched = patched
step-converted = to { $to }
step-read = read
step-listed = read { $count }
step-created = created
step-updated = updated
step-deleted = deleted
step-unchanged = unchanged
step-dry-run = dry run
step-watching = watching
step-admin = admin
step-errors =
    { $count ->
        [one] { $count } error
       *[other] { $count } errors
    }
step-decoded = decoded
step-fields-added =
    { $count ->
        [one] +{ $count } field
       *[other] +{ $count } fields
    }
step-fields-dropped =
    { $count ->
        [one] −{ $count } field
       *[other] −{ $count } fields
    }
step-fields-changed = +{ $added } −{ $dropped } fields
step-no-change = no change
step-valid = valid
step-admitted = admitted
step-not-needed = not needed
stage-token = The token is that of { $user }.
stage-admin = The caller is kubernetes-admin, of the group system:masters.
stage-impersonated = The caller acts as { $user }, of the groups { $groups }.
stage-discovery = The server describes itself; nothing is read from etcd.
stage-routed-custom = The path leads to { $kind } in { $api_version }, defined by a CRD.
stage-routed-built-in = The path leads to { $kind } in { $api_version }, defined by the server itself.
stage-no-resource = Nothing serves { $resource } in { $version }: is its CRD established?
stage-no-version = { $resource } is not served in { $version }, but in { $preferred }. If you named no version, kubectl took this one from its cache, which `kubectl api-resources` renews.
stage-no-subresource = { $kind } has no subresource "{ $subresource }".
stage-add-subresource = A version of a CRD turns it on with `subresources.{ $subresource }`.
stage-unselectable = `{ $field }` is not among the `selectableFields` of this version. Without those, only the name and the namespace can be selected.
stage-reviewed = The server answers the question, and stores nothing.
stage-decoded-stored = What was stored is pruned and defaulted again, by the schema as it is now.
stage-decoded = Unknown fields are dropped, defaults filled in, and the owner of each field recorded.
stage-strict = The client asked for strict field validation, which refuses: { $fields }.
stage-conflict = To take the fields over, add `--force-conflicts`. To leave them to their owner, take them out of the file.
stage-patch-type = A custom resource takes no strategic merge patch, which kubectl sends unless told otherwise. Add `--type=merge`.
stage-mutated = A mutating webhook changed the object.
stage-not-mutated = No mutating webhook changed the object.
stage-valid = The object meets its schema and its rules.
stage-admitted = No policy, webhook or quota objected.
stage-not-converted = The request is in the version that is stored.
stage-converted = The object is converted from { $from } to { $to }.
stage-key = The key in etcd is { $key }.
stage-keys = The keys in etcd begin with { $prefix }.
stage-unchanged = The object is as it was, so nothing is written.
stage-dry-run = A dry run stops short of etcd.
stage-notified = Watches and controllers hear of revision { $revision }.
stage-watching = The watch is open, from revision { $revision }.
rbac-privileged = Members of system:masters may do anything; no role is consulted.
# $source and $rule are in Kubernetes' notation: RoleBinding "dev/default" of Role "reader" to User "ada".
rbac-allowed = Allowed by { $source }, through the rule { $rule }.
rbac-nearest = The nearest rule is { $rule }, from { $source }.
rbac-other-namespace = A rule would allow this, but { $source } holds in its own namespace only.
rbac-no-rule = No role that is bound to "{ $user }" has a rule for { $target }.
rbac-lacks-verb = It lacks the verb "{ $verb }".
rbac-lacks-group = It lacks the API group "{ $group }".
rbac-lacks-resource = It lacks the resource "{ $resource }".
rbac-lacks-name = It lacks the resource name "{ $name }".
rbac-lacks-url = It lacks the URL "{ $url }".
# This and the next are what woke a controller, if no event did.
trigger-retry = retry
trigger-timer = timer
# This and the other stages are the $stage of the three headings below.
request-authentication = Authentication
request-authorization = Authorization
request-routing = Routing
request-decoding = Decoding
request-mutation = Mutating admission
request-validation = Validation
request-admission = Validating admission
request-conversion = Conversion
request-storage = Storage
request-notification = Notification
request-stage-passed = { $stage } let the request pass
request-stage-changed = { $stage } made a change
request-stage-refused = { $stage } refused the request
request-conflict = Another field manager owns what this apply would change
# $outcome is one of the step- messages, such as step-created.
request-accepted = The server accepted the request: { $outcome }
request-answered = The server answered the request
request-other-version = The request is in { $version }, though the server prefers { $preferred }. If you named no version, kubectl took this one from its cache, which `kubectl api-resources` renews.
request-status-ignored = `status` is ignored, because this kind has a status subresource. Write it with `--subresource=status`.
request-deletion-held = The object is only marked for deletion. It stays until its finalizers are removed: `{ $finalizers }`.
request-ignored-by-status = `{ $field }` stays as it was, because the status subresource changes only `status`.
request-sender = `{ $client }` sent it, woken by { $trigger }.
request-update-diff = The stored object, and this update
request-create-diff = What was sent, and what the server made of it
request-exchange = The HTTP request and response
request-select-stage = Select a stage in the diagram to see the object before and after it.
request-applies-patch = This stage also applies the patch to the stored object.
request-object-unchanged = The object is as it was before this stage.
request-whole-object = The whole object
request-body-too-large = (The body is too large to keep.)
request-from = From { $client }, as { $user }
request-response = Response
