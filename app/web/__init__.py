"""The pages that players open on their phones. Nothing here is loaded until they are served."""
