"""The canonical form of the record, its hash chain, and the verifier of manifests."""
