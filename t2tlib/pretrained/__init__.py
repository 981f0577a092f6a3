"""Hugging Face language models, as the system `hf:NAME`. They need the extra `huggingface`."""
