"""Results, agreement, calibration and the quality level."""
