"""Layer 3: static HTML that explains a workspace's runs."""
