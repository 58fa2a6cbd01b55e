// Package checkout reads what it is given, which is never wrong by itself.
package checkout

import "informersync/wiring/threepackages/fixed/vault"

func Charge(tokens vault.Tokens) error {
	_, err := tokens.Token("payments")
	return err
}
