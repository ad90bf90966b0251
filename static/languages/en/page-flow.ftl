flow = Request flow
flow-earlier = Earlier request
flow-later = Later request
flow-position = request { $number } of { $count }
flow-hint = Apply a file or run a command to see its way through the API server.
flow-whole-diagram = Whole diagram
flow-unfold = Show the whole diagram
flow-fold = Fold the diagram to a strip
flow-outcome = Outcome
flow-failures = Failures
flow-failed = Failed: { $count }
flow-new-path = New path
flow-path-gone = Path gone
flow-reconcile = Reconcile
flow-more-requests = and { $count } more
diagram-client = client
diagram-client-failed = failed
diagram-client-succeeded = succeeded
diagram-authenticate = Authenticate
diagram-authenticate-idle = who
diagram-authorize = Authorize
diagram-route = Route
diagram-route-idle = to a resource
diagram-decode = Prune, default
diagram-decode-idle = by the schema
diagram-mutate = Mutate
diagram-mutate-idle = webhooks
diagram-validate = Validate
diagram-validate-idle = schema, CEL
diagram-admit = Admit
diagram-admit-idle = policy, quota
diagram-convert = Convert
diagram-convert-idle = to storage
diagram-store-idle = unchanged
diagram-notify = Watchers
diagram-notify-idle = no event
diagram-passed = { $name } { $summary }, passed
diagram-changed = { $name } { $summary }, changed
diagram-refused = { $name } { $summary }, refused
diagram-not-involved = { $name } { $summary }, not involved
diagram-not-reached = { $name } { $summary }, not reached
clock = Cluster clock
clock-pause = Pause
clock-resume = Resume
clock-skip = Skip
clock-seconds =
    { $count ->
        [one] { $count } second
       *[other] { $count } seconds
    }
clock-minutes =
    { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
clock-hours =
    { $count ->
        [one] { $count } hour
       *[other] { $count } hours
    }
clock-days =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
clock-hold = Hold controllers
clock-release = Release controllers
clock-step = Step ({ $waiting } waiting)
clock-step-hint = Run one reconcile
