"""What a test can use on each screen: the controls of a map without the data of the day, each with its locator."""
