yaml-invalid-label = not valid YAML
