// Package check has the few assertions that the suites need.
package check

import (
	"context"
	"reflect"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// OK stops the test on an error.
func OK(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal compares deeply.
func Equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got: %+v\nwant: %+v", got, want)
	}
}

// Refused expects an error with exactly this text.
func Refused(t *testing.T, err error, message string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want: %s", message)
	}
	Equal(t, err.Error(), message)
}

// Eventually waits for a state. The limit only keeps a failing test from hanging.
func Eventually(t *testing.T, state string, holds func() bool) {
	t.Helper()
	poll := func(context.Context) (bool, error) { return holds(), nil }
	if wait.PollUntilContextTimeout(t.Context(), 5*time.Millisecond, time.Minute, true, poll) != nil {
		t.Fatalf("never happened: %s", state)
	}
}
