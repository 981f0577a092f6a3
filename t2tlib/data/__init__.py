"""Games, their readers, and the tensors made from them."""
