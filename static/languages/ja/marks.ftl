# en e92a8e
yaml-invalid-label = YAMLとして不正
