// Says so if the page's other scripts cannot run. It is written for the oldest of browsers.
(function () {
  function tell() {
    document.documentElement.setAttribute("data-broken", "");
  }
  window.addEventListener("error", function (event) {
    if (event.error) tell();
  });
  window.addEventListener("load", function () {
    if (!document.documentElement.hasAttribute("data-started")) tell();
  });
})();
