package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files := generate()
	for file, wanted := range files {
		if found, err := os.ReadFile(filepath.Join(repository, file)); err != nil || string(found) != wanted {
			t.Errorf("%s is out of date: run `go run .` in scripts/generate-types", file)
		}
	}
	present, err := os.ReadDir(filepath.Join(repository, groupsFolder))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range present {
		if file := groupsFolder + "/" + entry.Name(); files[file] == "" {
			t.Errorf("%s is no longer generated: delete it", file)
		}
	}
}
