"""What names alone suggest about which concept comes first. Only `model` and `training` import PyTorch."""
