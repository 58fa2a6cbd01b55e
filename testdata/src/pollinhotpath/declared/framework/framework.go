// Package framework hides its polling behind a transport, so only a declaration tells.
package framework

var Transport interface{ Do(payload any) error }

func Insist(condition func() bool) error { return Transport.Do(condition) }
