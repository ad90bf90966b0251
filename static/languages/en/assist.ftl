hover-rule = Rule: `{ $rule }`
# Stands for the name of a list's item, which has none.
hover-item = item
completion-required = { $type_name }, required
completion-function = function
outline-rules =
    { $count ->
        [one] { $count } rule
       *[other] { $count } rules
    }
outline-range = { $least } to { $most }
outline-list = list
outline-map = map
outline-int-or-string = int or string
# A comment in a sample object. $why is one of the next two, or the server's own text.
sample-not-valid = Not valid yet: { $why }
sample-status-required = `status` is required, but a create drops it because it is a subresource
sample-required = `{ $field }` is required
draft-no-object = No file has a readable object of the kind { $kind }.
draft-group = No CRD can define { $kind }: the group of a CRD has a dot, as in example.com/v1, and { $api_version } has none.
draft-unreadable = No CRD can define { $kind }: { $error }.
draft-refused = No CRD can define { $kind }. The server would say: { $reason }
draft-name-taken = No CRD can define { $kind }: another kind of { $group } has one of its names.
