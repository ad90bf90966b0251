# What jq has and jaq's libraries lack.
def @csv: map(if type == "string" then "\"" + gsub("\""; "\"\"") + "\"" elif . == null then "" else tojson end) | join(",");
def @tsv: map(if type == "string" then gsub("\\\\"; "\\\\") | gsub("\t"; "\\t") | gsub("\r"; "\\r") | gsub("\n"; "\\n") elif . == null then "" else tojson end) | join("\t");
def IN(choices): . as $value | any(choices; . == $value);
def leaf_paths: paths(scalars);

# Puts an empty object wherever a path of `target` leads through null to a field.
def _make_parents(target):
  reduce (path(target) as $path | range($path | length) | select($path[.] | isstring) | $path[:.]) as $parent
    (.; if getpath($parent) == null then setpath($parent; {}) end);
