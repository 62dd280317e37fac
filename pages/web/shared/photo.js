// A photo is drawn small before it leaves the phone, so that it can wait in the browser's storage.

const LONGEST_SIDE = 1280;
const QUALITY = 0.7;

/** As a data URL; blank if the browser can't read it. @param {File} file @returns {Promise<string>} */
export function shrinkPhoto(file) {
  return new Promise((resolve) => {
    const image = new Image();
    const finish = (result) => (URL.revokeObjectURL(image.src), resolve(result));
    image.onerror = () => finish("");
    image.onload = () => {
      const canvas = document.createElement("canvas");
      const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
      canvas.width = Math.max(1, Math.round(image.naturalWidth * scale));
      canvas.height = Math.max(1, Math.round(image.naturalHeight * scale));
      const context = canvas.getContext("2d");
      context.fillStyle = "#fff"; // a JPEG has nothing transparent, and would be black there
      context.fillRect(0, 0, canvas.width, canvas.height);
      context.drawImage(image, 0, 0, canvas.width, canvas.height);
      finish(canvas.toDataURL("image/jpeg", QUALITY));
    };
    image.src = URL.createObjectURL(file);
  });
}
