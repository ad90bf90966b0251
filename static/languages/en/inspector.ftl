blocks-server-says = The server says
blocks-more = And { $more } more.
blocks-more-lines =
    { $count ->
        [one] … and { $count } more line
       *[other] … and { $count } more lines
    }
bench-refused = The server would refuse the CRD of `{ $kind }`, so nothing can be tried against it.
object-terminating = terminating · { $version }
object-stored-as = `{ $id }`, stored as `{ $version }` at revision { $revision }.
object-views = Stored and served
object-in-etcd = In etcd
# $title is object-in-etcd, or this message for another version.
object-also-served = { $title }, and served as { $version }
object-served = Served as { $version }
object-unreadable = It can't be read as `{ $version }`: { $message }
object-loses = Read as `{ $version }`, it has no `{ $fields }`.
object-gone = The object is gone
object-gone-key = etcd holds nothing at `{ $id }`.
managers-heading = Who manages each field
managers-table = Field managers
managers-field = Field
managers-manager = Managed by
deletion-blocked = What blocks its deletion
deletion-would-block = What would block a deletion
deletion-refused = The server would refuse: { $why }
deletion-foreground = The finalizer `{ $finalizer }` stays until the dependents that block it are gone.
deletion-cleanup = The finalizer `{ $finalizer }` stays until every object of the kind is gone.
deletion-orphan = The finalizer `{ $finalizer }` stays until no dependent names this owner.
deletion-finalizer = The finalizer `{ $finalizer }` stays until a controller or a user removes it.
deletion-namespace = A namespace goes only when it is empty.
deletion-waits =
    { $count ->
        [one] It waits for { $count } object.
       *[other] It waits for { $count } objects.
    }
family-heading = Owners and dependents
family-self = this object
family-not-found = not found
family-rest = The rest are left out.
audit-acting = { $time } { $client } as { $acting }
audit-gone = The log no longer holds this event
columns-no-crd = There is no CRD in the editors or in the cluster.
columns-not-served = This version is not served, so it has no table.
columns-table = Printer columns
# Heads the column that names the file of each row, or etcd.
columns-origin = from
columns-bad-path = The path of `{ $name }` does not parse, so the table ends before it.
columns-empty = `{ $name }` is empty: none of these objects has a value of type `{ $kind }` at `{ $path }`.
columns-no-objects = Objects of this version appear here, from the editors and from etcd.
schema-field-gone = The schema no longer has this field
schema-field-required = required
schema-rule = `{ $source }`. Estimated cost: { $cost }.
schema-rule-with-message = `{ $source }`, or “{ $message }”. Estimated cost: { $cost }.
scratchpad-not-yaml = `{ $name }` is not YAML: { $error }
scratchpad-untyped = This field has no type, so no rule can stand here.
scratchpad-does-not-compile = It does not compile
scratchpad-no-old-self = There is no `oldSelf`, so a rule like this would not run. Give one below, or store the object.
scratchpad-result = Result
scratchpad-error = It ends in an error: { $error }
scratchpad-type = Type `{ $type_name }`.
scratchpad-type-optional = Type `{ $type_name }`, with `optionalOldSelf: true`.
scratchpad-estimate = Estimated cost { $estimate }.
scratchpad-costs = Estimated cost { $estimate }, actual cost { $cost }.
# $origin is the name of a file, or one of the scratchpad-origin- messages.
scratchpad-self-from = `self` is from { $origin }
scratchpad-input-from = { $name }, from { $origin }
scratchpad-origin-typed = what you typed
scratchpad-origin-sample = a sample
scratchpad-origin-stored = the stored { $name }
fix-add-rule = Add as a rule
access-all-namespaces = all namespaces
access-group = the group { $name }
access-acting = { $acting } (acting)
access-cluster-scoped = `{ $resource }` are in no namespace, so only ClusterRoleBindings count.
access-more-subjects =
    { $count ->
        [one] A search reaches { $count } more subject.
       *[other] A search reaches { $count } more subjects.
    }
access-choose = Choose a cell to see the rule that allows it, or what is missing.
access-yes = yes
access-no = no
access-some = some
access-named-only = Only for the objects that a rule names.
