document.body.textContent = "Cirrate tools";
