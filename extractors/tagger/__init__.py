"""The concept tagger: an encoder, a BiLSTM and a CRF. Only `model` and `training` import PyTorch."""
