// Turns off the browser's own checks of a button's form, so that the server gets to check it.
(button) => button.form?.setAttribute("novalidate", "");
